// Headers whose names Coterie does not know, above columns of names.

#include "coterie/io/read_groups.hpp"
#include "io/reading.hpp"

namespace coterie::io {
namespace {

std::string count_groups(const std::string& bytes) {
  try {
    return std::to_string(read_groups({.name = "file", .bytes = bytes}).groups.size());
  } catch (const InputError& error) {
    return error.what();
  }
}

TEST(UnknownHeader, OneThatStandsOutIsAskedAbout) {
  for (const char* rows : {"Tom,Ann\nTom,Bob\nAnn,Bob\nRex,Cy\nRex,Di\nCy,Di\n",
                           "art,ann\nart,bob\nart,cat\nlaw,cat\nlaw,dan\nlaw,eve\n"}) {
    const std::string file = std::string("course,pupil\n") + rows;
    EXPECT_TRUE(says(read(file), {"line 1", "--header yes"}));
    EXPECT_EQ(read(file, {.header = true}), read(rows));
    EXPECT_TRUE(says(read(file, {.header = false}), {"course|pupil"}));
    EXPECT_TRUE(says(count_groups(file), {"line 1", "header or a group", "\"member\""}));
    EXPECT_EQ(count_groups(rows + std::string("course,pupil\n")), "7");
  }
}

TEST(UnknownHeader, AFirstRowLikeTheOthersIsData) {
  const std::string file = "gus hal\nann bob\nann cat\nbob cat\ndan eve\ndan fay\neve fay\n";
  EXPECT_TRUE(says(read(file), {"gus|hal"}));
  EXPECT_EQ(count_groups(file), "7");
}

TEST(UnknownHeader, AFirstRowWhoseMemberReturnsIsData) {
  std::string file = "hub,rim\n";
  for (int i = 0; i < 200; ++i) file += fmt::format("A{},B{}\n", i, i);
  file += "A0,hub\n";
  EXPECT_TRUE(says(read(file), {"hub|rim"}));
  EXPECT_EQ(count_groups(file), "202");
}

}  // namespace
}  // namespace coterie::io
