#include <gtest/gtest.h>

#include <map>

#include "groups/planted.hpp"

namespace coterie {
namespace {

using Pairs = std::map<std::vector<Member>, double>;

Pairs pairs_of(const GroupList& list) {
  const Counts counts = project(list);
  Pairs pairs;
  for (std::size_t row = 0; row < counts.rows(); ++row) {
    pairs[{counts.row(row).begin(), counts.row(row).end()}] = counts.weights[row];
  }
  return pairs;
}

Counts counts_of(const Pairs& pairs, const GroupList& list) {
  Counts counts{.labels = list.labels};
  for (const auto& [pair, weight] : pairs) {
    counts.members.insert(counts.members.end(), pair.begin(), pair.end());
    counts.weights.push_back(weight);
  }
  return counts;
}

template <class Weight>
void add_spurious(Pairs& pairs, double share, std::size_t members, Random& random, Weight weight) {
  const double wanted = (1 + share) * static_cast<double>(pairs.size());
  while (static_cast<double>(pairs.size()) < wanted) {
    std::vector<Member> pair = random.sample(members, 2);
    std::ranges::sort(pair);
    pairs.emplace(pair, weight());
  }
}

TEST(Noise, IsSeenThroughWhetherGivenOrEstimated) {
  const GroupList truth = plant_groups(
      {.groups = 200, .members = 600, .least_size = 3, .most_size = 7, .most_weight = 3}, 5);
  Random random(5);
  Pairs pairs = pairs_of(truth);
  for (auto& [pair, weight] : pairs) weight += (0.6 * random.uniform()) - 0.3;
  add_spurious(pairs, 0.2, 600, random, [&] { return 0.3 * random.uniform(); });
  const Counts counts = counts_of(pairs, truth);
  EXPECT_GE(jaccard(find_groups(counts, {.noise = 0.3}), truth), 0.98);
  const GroupsResult estimated = find_groups(counts, {.auto_noise = true});
  EXPECT_GE(jaccard(estimated, truth), 0.95);
  EXPECT_NEAR(estimated.noise, 0.3, 0.15);
}

TEST(Noise, LetsBothBasketballTeamsLead) {
  const GroupList teams{.labels = {"0", "1", "2", "3", "4", "5", "6", "7", "8", "9"},
                        .groups = {{.members = {0, 1, 2, 3, 4}}, {.members = {5, 6, 7, 8, 9}}}};
  Random random(6);
  for (const double noise : {0.1, 0.3, 0.5, 0.7, 0.9}) {
    int led = 0;
    for (int run = 0; run < 100; ++run) {
      Pairs passes = pairs_of(teams);
      for (Member a = 0; a < 5; ++a) {
        for (Member b = 5; b < 10; ++b) passes[{a, b}] = noise * random.uniform();
      }
      GroupsResult result = find_groups(
          counts_of(passes, teams),
          {.noise = noise, .raw = true, .sizes = {5}, .all_subsets = true, .signed_weights = true});
      result.groups.resize(2);
      led += static_cast<int>(jaccard(result, teams) == 1);
    }
    EXPECT_GE(led, 99) << noise;
  }
}

TEST(Missing, BridgesLostPairsAndIgnoresSpuriousOnes) {
  const GroupList truth =
      plant_groups({.groups = 200, .members = 1500, .least_size = 5, .most_size = 9}, 7);
  Random random(7);
  Pairs pairs = pairs_of(truth);
  std::erase_if(pairs, [&](const auto&) { return random.uniform() < 0.05; });
  add_spurious(pairs, 0.05, 1500, random, [] { return 1.0; });
  EXPECT_GE(jaccard(find_groups(counts_of(pairs, truth), {.missing = true}), truth), 0.92);
}

TEST(Unweighted, KeepsAMemberWhosePairsOtherGroupsCover) {
  // 2's pairs with 0 and 1 are covered twice, so the cheapest cover has {0, 1} for {0, 1, 2}.
  GroupList truth = plant_groups({.groups = 0, .members = 400}, 0);
  truth.groups = {{.members = {0, 1, 2}}, {.members = {0, 2, 3, 4}}, {.members = {1, 2, 5, 6}}};
  for (Member member = 8; member < 400; member += 2) {
    truth.groups.push_back({.members = {member, member + 1}});
  }
  Counts counts = project(truth);
  counts.weights.clear();
  EXPECT_LT(jaccard(find_groups(counts, {.method = Method::pursuit}), truth), 1);
  const GroupsResult result = find_groups(counts);
  EXPECT_EQ(jaccard(result, truth), 1);
  EXPECT_EQ(result.status, GroupsStatus::estimated);
}

}  // namespace
}  // namespace coterie
