// What the fuzzer has found, cut down to its cause.

#include "coterie/io/read_groups.hpp"
#include "coterie/io/read_points.hpp"
#include "coterie/io/write.hpp"
#include "io/reading.hpp"

namespace coterie::io {
namespace {

TEST(Fuzzed, EscapesMustGiveCharacters) {
  for (const char* file :
       {R"(graph [ node [ id 1 label "&#x1F6060;" ] node [ id 2 ] edge [ source 1 target 2 ] ])",
        R"(<graphml><graph><edge source="&#55357;" target="b"/></graph></graphml>)"}) {
    EXPECT_TRUE(says(read(file), {"stands for no character"}));
  }
}

TEST(Fuzzed, HugeWeightsAreReadBack) {
  const std::vector<std::string> labels{"a", "b"};
  const double weight = 633333373333333333333.0;
  const std::string text =
      format_groups({.groups = {{.members = {0, 1}, .weight = weight}}}, labels, Format::json);
  EXPECT_EQ(read_groups({.name = "result", .bytes = text}).groups.at(0).weight, weight);
}

TEST(Fuzzed, ATotalAloneIsNoPoint) {
  EXPECT_THROW(std::ignore =
                   read_points({.name = "file", .bytes = ",a,b\nTotal,3,6\n"}, {.transpose = true}),
               InputError);
}

TEST(Fuzzed, RepeatedHeadersAreNoPoints) {
  EXPECT_THROW(std::ignore = read_points({.name = "file", .bytes = "x,y\nx,y\n"}, {.names = false}),
               InputError);
}

}  // namespace
}  // namespace coterie::io
