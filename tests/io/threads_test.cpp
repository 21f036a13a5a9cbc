// Files long enough to be read in parts, with something awkward before, across or after the cut.

#include "coterie/threads.hpp"

#include "coterie/io/read_groups.hpp"
#include "coterie/io/read_points.hpp"
#include "coterie/io/write.hpp"
#include "io/reading.hpp"

namespace coterie::io {
namespace {

constexpr int kRows = 5000;

std::string rows(int from, std::string_view end = ",2\n") {
  std::string text;
  for (int i = from; i < from + kRows; ++i) text += fmt::format("left{},right{}{}", i, i % 99, end);
  return text;
}

/// What reading gives on one thread, which it must also give on two.
std::string agreed(const std::function<std::string()>& work) {
  std::string one;
  std::string two;
  with_threads(1, [&] { one = work(); });
  with_threads(2, [&] { two = work(); });
  EXPECT_TRUE(one == two) << one.substr(0, 200) << "\n" << two.substr(0, 200);
  return one;
}

std::string read_agreed(const std::string& bytes, const ReadCountsOptions& options = {}) {
  return agreed([&] { return read(bytes, options); });
}

TEST(InParts, RowsAndNamesAreUnited) {
  const std::string text = "a,b\u00A0c,1\n" + rows(0) + rows(kRows) + "b c,a,4\nright7,left7,3\n";
  EXPECT_TRUE(says(read_agreed(text, {.merge = Merge::sum}), {"a|b c=5 ", " left7|right7=5 "}));
}

TEST(InParts, QuotesMaySpanTheCut) {
  const std::string name = rows(2 * kRows);
  EXPECT_TRUE(says(read_agreed(rows(0) + "\"" + name + "\",z,7\n" + rows(kRows)), {name + "|z=7"}));
}

TEST(InParts, TheFirstErrorHasItsTrueLine) {
  EXPECT_TRUE(says(read_agreed(rows(0) + "a,b,x\n" + rows(kRows) + "c\n"), {"line 5001", "\"x\""}));
  EXPECT_TRUE(says(read_agreed(rows(0) + rows(kRows) + "c\n"), {"line 10001", "\"c\""}));
  EXPECT_TRUE(
      says(read_agreed(rows(0) + rows(kRows) + "left1,right1,3\n"), {"line 10001", "line 2"}));
  EXPECT_TRUE(says(read_agreed(rows(0) + std::string(99'999, '\n') + rows(kRows, "\n")),
                   {"line 105000", "no weight"}));
}

TEST(InParts, EachPartLearnsFromTheOthers) {
  const std::string middle = rows(0) + rows(kRows);
  EXPECT_TRUE(says(read_agreed("a,b,1.330\n" + middle + "c,d,2.5\n"), {"a|b=1.33 "}));
  EXPECT_TRUE(says(read_agreed("#tag,a,1\n" + middle + "b,#tag,3\n"), {"#tag|a=1 #tag|b=3"}));
  EXPECT_TRUE(says(read_agreed("b,#tag,3\n" + middle + "#tag\n"), {"line 10002"}));
  EXPECT_TRUE(says(read_agreed("p,q,r\n" + middle + "p,z,1\n"), {"line 1:", "names members"}));
}

TEST(InParts, PointsKeepTheirOrder) {
  std::string text = "name,x,y\n";
  for (int i = 0; i < 3 * kRows; ++i) text += fmt::format("p{0},{0},0.5\n", i);
  const PointsFile file = read_points({.bytes = text + "Total,1,1\n"});
  const auto& values = std::get<std::vector<double>>(file.values);
  ASSERT_EQ(file.names.size(), 3 * kRows);
  for (std::size_t i = 0; i < file.names.size(); ++i) {
    ASSERT_EQ(file.names[i], fmt::format("p{}", values[2 * i]));
    ASSERT_EQ(values[2 * i], i);
  }
  EXPECT_TRUE(says(file.notes.back(), {"totals left out: 1"}));
}

TEST(InParts, GroupsAreWrittenAndReadAlike) {
  const std::string lines = rows(0, ",x\n") + rows(kRows / 2, ",x\n");
  const GroupList list = read_groups({.name = "lines", .bytes = lines});
  ASSERT_EQ(list.groups.size(), 3 * kRows / 2);
  const auto spell_groups = [](const GroupList& groups, Format format) {
    return format_groups({.groups = groups.groups}, groups.labels, format);
  };
  for (const Format format : {Format::table, Format::csv, Format::json, Format::hif}) {
    const std::string text = agreed([&] { return spell_groups(list, format); });
    const auto again = [&] { return spell_groups(read_groups({.bytes = text}), format); };
    EXPECT_TRUE(agreed(again) == text);
  }
}

}  // namespace
}  // namespace coterie::io
