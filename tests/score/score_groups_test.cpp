#include <gtest/gtest.h>

#include "coterie/score.hpp"

namespace coterie {
namespace {

TEST(ScoreGroups, FollowsTheDefinitionsAndMatchesByLabel) {
  const GroupList found{{"a", "b", "c", "d"}, {{{0, 1, 2}, 1.6}, {{2, 3}, 1}, {{3}, 9}}};
  const GroupList truth{{"c", "b", "a", "e"}, {{{0, 1, 2}, 3}, {{0, 3}, 1}, {{1, 3}, 2}}};
  const GroupsScore score = score_groups(found, truth);
  EXPECT_DOUBLE_EQ(score.jaccard, 1.0 / 4);
  EXPECT_DOUBLE_EQ(score.multi_jaccard, 2.0 / 7);
  EXPECT_DOUBLE_EQ(score.precision, 1.0 / 2);
  EXPECT_DOUBLE_EQ(score.recall, 1.0 / 3);
}

TEST(ScoreGroups, FindingNothingScoresZero) {
  const GroupsScore score = score_groups({}, {{"a", "b"}, {{{0, 1}, 0.25}}});
  EXPECT_EQ(score.jaccard, 0);
  EXPECT_EQ(score.multi_jaccard, 0);
  EXPECT_EQ(score.recall, 0);
}

}  // namespace
}  // namespace coterie
