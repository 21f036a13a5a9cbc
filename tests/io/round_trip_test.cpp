#include <algorithm>
#include <map>
#include <random>
#include <set>

#include "coterie/io/read_groups.hpp"
#include "coterie/io/write.hpp"
#include "io/reading.hpp"

namespace coterie::io {
namespace {

using Weights = std::map<std::set<std::string>, double>;

Weights weights_of(const GroupList& list) {
  Weights weights;
  for (const Group& group : list.groups) {
    std::set<std::string> names;
    for (const Member member : group.members) names.insert(list.labels[member]);
    weights[names] += group.weight;
  }
  return weights;
}

Weights weights_of(const Counts& counts) {
  GroupList list{.labels = counts.labels};
  for (std::size_t row = 0; row < counts.rows(); ++row) {
    list.groups.push_back({{counts.row(row).begin(), counts.row(row).end()}, counts.weights[row]});
  }
  return weights_of(list);
}

GroupList groups_in(const std::string& bytes) {
  return read_groups({.name = "file", .bytes = bytes});
}

/// Groups whose labels are made of everything that means something to a reader.
GroupList awkward_groups(std::mt19937& random) {
  const std::vector<std::string> parts = {
      "a",         "b",     "1",      "0",      ".",      " ",       ",",   ";",  "\t",
      "\n",        "\r",    "\"",     "'",      "#",      "%",       "=",   "+",  "-",
      "@",         "{",     "}",      "[",      "|",      "\\",      "ë",   "<!", "sep=",
      "*Vertices", "graph", "source", "target", "weight", "members", "size"};
  std::set<std::string> labels;
  while (labels.size() < 5) {
    std::string label;
    for (auto count = 1 + random() % 3; count > 0; --count) label += parts[random() % parts.size()];
    labels.insert(label);
  }
  GroupList list{.labels = {labels.begin(), labels.end()}};
  std::ranges::shuffle(list.labels, random);
  list.groups = {{{0, 1}, 1.125}, {{1, 2, 3}, 2}, {{0, 4}, 1234567}};
  list.groups.resize(1 + random() % 3);
  if (random() % 2 == 0) list.groups[0].confidence = 0.5;
  return list;
}

TEST(RoundTrip, ResultsKeepAnyLabels) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 2000; ++trial) {
    const GroupList list = awkward_groups(random);
    const GroupsResult result{.groups = list.groups, .unexplained = {{{2, 4}, -1}}};
    for (const Format format : {Format::table, Format::csv, Format::json, Format::hif}) {
      const std::string text = format_groups(result, list.labels, format);
      SCOPED_TRACE(text);
      const GroupList back = groups_in(text);
      ASSERT_EQ(weights_of(back), weights_of(list));
      ASSERT_EQ(std::ranges::count(back.groups, 0.5, &Group::confidence),
                list.groups[0].confidence ? 1 : 0);
    }
  }
}

TEST(RoundTrip, CountsKeepAnyLabels) {
  std::mt19937 random(2);
  for (int trial = 0; trial < 5000; ++trial) {
    const Counts counts = project(awkward_groups(random));
    for (const Format format : {Format::table, Format::csv}) {
      const std::string text = format_counts(counts, format);
      SCOPED_TRACE(text);
      CountsFile back;
      ASSERT_NO_THROW(back = read_counts({.name = "file", .bytes = text}));
      ASSERT_EQ(weights_of(back.counts), weights_of(counts));
    }
  }
}

TEST(RoundTrip, OrderOfRowsHasNoEffect) {
  std::mt19937 random(3);
  std::vector<std::string> rows;
  std::string sorted;
  for (int i = 1; i <= 1000; ++i) {  // enough for the radix sort, with keys of several words
    rows.push_back(fmt::format("long-prefix-{} long-prefix-{} {}\n", i + 1, i, i));
    sorted += fmt::format("long-prefix-{}|long-prefix-{}={} ", i, i + 1, i);
  }
  std::ranges::shuffle(rows, random);
  std::string file;
  for (const std::string& row : rows) file += row;
  EXPECT_EQ(read(file) + " ", sorted);
}

TEST(ReadGroups, RepeatedLinesAddUp) {
  const Weights expected = {{{"a", "b", "c"}, 2}, {{"b", "d"}, 1}};
  for (const char* file :
       {"a b c\nb d\nc b a a\n", "# note\r\na,b,c\r\nb,d,\r\n\r\nc, b, a",
        "a\tb\tc\nb\td\na\tb\tc\n", R"([["a", "b", "c"], ["d", "b"], ["c", "a", "b"]])",
        "Member,Group\na,1\nb,2\nb,1\nd,2\nc,1\na,3\nb,3\nc,3\n",
        "Title\n\nt,paper,author,note\n9,1,a\n9,2,b,x\n9,1,b\n9,2,d\n9,1,c\n8,3,a\n8,3,b\n8,3,c",
        "Found;;\nWeight;Members\n2,0;\"a; b; c\"\n1;\"b; d\"\n"}) {
    EXPECT_EQ(weights_of(groups_in(file)), expected) << file;
  }
}

TEST(ReadGroups, WordsOfAHeaderMayBeMembers) {
  EXPECT_EQ(groups_in("team user a\nb c d e\nf g h i j\n").groups.size(), 3);
  EXPECT_EQ(groups_in("a b\nc d\nset item\ne f\n").groups.size(), 4);
}

TEST(ReadGroups, RefusesWhatItCannotTrust) {
  EXPECT_THROW(groups_in(R"({"version": 2, "groups": []})"), InputError);
  EXPECT_THROW(groups_in("size,weight,members\n3,1,\"a; b\"\n"), InputError);
  EXPECT_THROW(groups_in("size,weight,members\n2,x,\"a; b\"\n"), InputError);
  EXPECT_THROW(groups_in("a\u00A0b c\n"), InputError);
  EXPECT_THROW(groups_in("source,target,weight\na,b,2\n"), InputError);
  EXPECT_THROW(groups_in("Title\ngroup,member\n1,a\n1,b\nEnd\n"), InputError);
  EXPECT_THROW(groups_in("a/b/c\nb/d\n"), InputError);
}

TEST(Write, FormulasStayTextInSpreadsheets) {
  const GroupList list{{"=1+1", "@x", "-1"}, {{{0, 1}, 2}, {{1, 2}, 1}}};
  EXPECT_EQ(format_counts(project(list), Format::csv),
            "source,target,weight\n'=1+1,'@x,2\n'@x,-1,1\n");
  EXPECT_EQ(format_groups({.groups = list.groups}, list.labels, Format::csv),
            "size,weight,members\n2,2,\"'=1+1; @x\"\n2,1,\"'@x; -1\"\n");
}

TEST(Write, UnexplainedCountsAreListed) {
  const std::vector<std::string> labels = {"a", "b"};
  const GroupsResult result{.unexplained = {{{0, 1}, -0.5}}};
  EXPECT_TRUE(says(format_groups(result, labels, Format::table), {"unexplained", "-0.5  a, b"}));
  for (const Format format : {Format::json, Format::hif}) {
    EXPECT_TRUE(says(format_groups(result, labels, format),
                     {R"({"members": ["a", "b"], "weight": -0.5})"}));
  }
}

}  // namespace
}  // namespace coterie::io
