#include "coterie/prior.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <string>

#include "groups/inference/networks.hpp"
#include "groups/learning/example.hpp"

namespace coterie::groups {
namespace {

/// Checks that a network ignores the inputs that `Old` lacked, and agrees with it on the others.
/// Those are the runs that start at each `first` and have `length` inputs.
template <class Old, class New>
void expect_same_outputs(std::span<const float> old, std::span<const float> migrated,
                         std::initializer_list<std::pair<int, int>> runs, Random& random) {
  for (int trial = 0; trial < 20; ++trial) {
    typename New::Input input{};
    for (float& value : input) value = static_cast<float>(random.uniform() - 0.5);
    typename Old::Input old_input{};
    float* next = old_input.data();
    for (const auto& [first, length] : runs) next = std::copy_n(&input[first], length, next);
    const auto expected = Old(old).forward(old_input).output;
    const auto output = New(migrated).forward(input).output;
    for (std::size_t i = 0; i < output.size(); ++i) EXPECT_NEAR(output[i], expected[i], 1e-4);
  }
}

TEST(Prior, OfVersion1ComputesWhatItDid) {
  using OldOdds = Network<36, 32, 16, 4>;
  using OldGlance = Network<25, 24, 8, 1>;
  using OldJudge = Network<51, 32, 8, 1>;
  Random random(0);
  std::vector<float> stored(OldOdds::kParameters + OldGlance::kParameters + OldJudge::kParameters);
  for (float& value : stored) value = static_cast<float>(random.uniform() - 0.45);
  const std::span<const float> old = stored;
  const Prior prior(stored);
  const Networks<const float> now(prior.parameters());

  expect_same_outputs<OldOdds, OddsNetwork>(old, now.odds, {{0, 24}, {kGroupFeatures, 12}}, random);
  expect_same_outputs<OldGlance, GlanceNetwork>(old.subspan(OldOdds::kParameters), now.glance,
                                                {{0, 25}}, random);
  expect_same_outputs<OldJudge, JudgeNetwork>(old.last(OldJudge::kParameters), now.judge,
                                              {{0, 24}, {kGroupFeatures, 12}, {kFeatures, 15}},
                                              random);
}

/// The triangles of a pair beyond chance, and beyond communities too, in a graph of 300 members
/// whose groups of one size each keep to one of some rooms.
std::pair<double, double> extra_triangles(std::size_t size, std::size_t rooms) {
  constexpr std::size_t kMembers = 300;
  Random random(0);
  GroupList list;
  for (std::size_t member = 0; member < kMembers; ++member) {
    list.labels.push_back(std::to_string(member));
  }
  for (std::size_t pairs = 0; pairs < 3000; pairs += size * (size - 1) / 2) {
    Group group{.members = random.sample(kMembers / rooms, size), .weight = 1};
    const std::size_t room = random.below(rooms);
    for (Member& member : group.members) member += room * kMembers / rooms;
    std::ranges::sort(group.members);
    list.groups.push_back(group);
  }
  const Survey survey(Example(list).whole());
  const auto unstretched = [&](int trait) {
    return std::sinh(survey.traits[Survey::kPlainTraits + trait] + 2) / 8;
  };
  return {unstretched(3), unstretched(4)};
}

TEST(Chance, AGroupOfKAddsKLessTwoTrianglesToAPair) {
  for (const int size : {2, 3, 4, 6}) {
    EXPECT_NEAR(extra_triangles(size, 1).first, size - 2, 0.1 * size) << size;
  }
}

TEST(Chance, SquaresTellCommunitiesFromGroups) {
  const auto [beyond_degrees, beyond_communities] = extra_triangles(2, 3);
  EXPECT_GT(beyond_degrees, 1.5);
  EXPECT_LT(std::abs(beyond_communities), beyond_degrees / 5);
  EXPECT_GT(extra_triangles(3, 3).second, 0.5);
}

}  // namespace
}  // namespace coterie::groups
