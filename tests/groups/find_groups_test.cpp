#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <map>

#include "coterie/error.hpp"
#include "groups/planted.hpp"

namespace coterie {
namespace {

const GroupsOptions kPursuit{.method = Method::pursuit};

std::map<std::vector<Member>, double> weights_of(const GroupsResult& result) {
  std::map<std::vector<Member>, double> weights;
  for (const Group& group : result.groups) weights[group.members] = group.weight;
  return weights;
}

/// The greatest share by which the groups miss a count.
double largest_miss(const Counts& counts, const GroupsResult& result) {
  const Counts again = project({.labels = counts.labels, .groups = result.groups});
  if (again.members != counts.members) return 1;
  double largest = 0;
  for (std::size_t row = 0; row < counts.rows(); ++row) {
    largest = std::max(largest, std::abs((again.weights[row] / counts.weights[row]) - 1));
  }
  return largest;
}

void round_to_six_digits(Counts& counts) {
  for (double& weight : counts.weights) weight = std::stod(fmt::format("{:.6g}", weight));
}

/// Too dense for any budget to prove.
Counts hard_counts() {
  return project(plant_groups({.groups = 300, .members = 150, .most_size = 16}, 1));
}

TEST(FindGroups, RecoversGroupsThatOverlapLittleWithProof) {
  for (std::uint64_t seed = 0; seed < 5; ++seed) {
    const GroupList truth =
        plant_groups({.groups = 150, .members = 900, .least_size = 3, .most_weight = 4}, seed);
    const GroupsResult result = find_groups(project(truth));
    EXPECT_EQ(result.status, GroupsStatus::optimal);
    EXPECT_EQ(jaccard(result, truth), 1);
  }
}

TEST(FindGroups, GivesOneAnswerAtAnyThreadCount) {
  // One piece, of more rows than a district holds.
  const Counts counts =
      project(plant_groups({.groups = 1500, .members = 2500, .most_size = 10}, 2));
  const GroupsOptions brief{.method = Method::pursuit, .effort = 0.05};
  const GroupsResult alone = find_groups(counts, brief, {.threads = 1});
  const GroupsResult shared = find_groups(counts, brief, {.threads = 2});
  EXPECT_EQ(weights_of(alone), weights_of(shared));
  EXPECT_EQ(alone.lower_bound, shared.lower_bound);
  EXPECT_EQ(largest_miss(counts, shared), 0);
}

TEST(FindGroups, GivesTheSameGroupsAtAnyScale) {
  Random random(3);
  const std::pair<const char*, std::function<double(const Group&)>> kinds[] = {
      {"counts", [&](const Group&) { return 1 + random.below(3); }},
      {"large counts", [&](const Group&) { return 10 + random.below(300); }},
      {"real", [&](const Group&) { return 1 + random.uniform(); }},
      {"rounded", [](const Group& group) { return 1.0 / (std::ssize(group.members) - 1); }}};
  for (const auto& [kind, weight_of] : kinds) {
    GroupList truth = plant_groups({.groups = 60, .members = 60}, 3);
    for (Group& group : truth.groups) group.weight = weight_of(group);
    Counts counts = project(truth);
    if (kind == std::string_view("rounded")) round_to_six_digits(counts);
    const auto expected = weights_of(find_groups(counts, {.effort = 0.1}));
    for (const double scale : {1e-9, 3e-5, 0.7, 1e12}) {
      Counts scaled = counts;
      for (double& weight : scaled.weights) weight *= scale;
      auto found = weights_of(find_groups(scaled, {.effort = 0.1}));
      ASSERT_EQ(found.size(), expected.size()) << kind << " at " << scale;
      for (const auto& [members, weight] : expected) {
        EXPECT_NEAR(found[members] / scale, weight, 1e-6) << kind << " at " << scale;
      }
    }
  }
}

TEST(FindGroups, GivesTypedWeightsBackAsTyped) {
  const std::vector weights{2.3, 0.7, 0.3};
  const GroupsResult result = find_groups(
      {.labels = {"a", "b", "c", "d"}, .members = {0, 1, 1, 2, 2, 3}, .weights = weights});
  EXPECT_TRUE(std::ranges::equal(result.groups, weights, {}, &Group::weight));
}

TEST(FindGroups, LeavesNoDustFromRoundedWeights) {
  GroupList truth = plant_groups({.groups = 400, .members = 500, .most_size = 12}, 4);
  for (Group& group : truth.groups) {
    group.weight = 1.0 / static_cast<double>(group.members.size() - 1);
  }
  Counts counts = project(truth);
  round_to_six_digits(counts);
  // Little effort ends the relaxation far from a vertex.
  for (const double effort : {1.0, 0.01}) {
    const GroupsResult result = find_groups(counts, {.effort = effort});
    EXPECT_GT(std::ranges::min(result.groups, {}, &Group::weight).weight, 1e-3) << effort;
    EXPECT_LT(largest_miss(counts, result), 1e-4);
    EXPECT_GT(jaccard(result, truth), 0.9);
  }
}

TEST(FindGroups, StoppedEarlyStillGivesTheCounts) {
  const Counts counts = hard_counts();
  const auto stop = [](const Progress&) { return false; };
  const std::pair<GroupsResult, GroupsStatus> runs[] = {
      {find_groups(counts, kPursuit, {.time_limit = 0.02}), GroupsStatus::time_limit},
      {find_groups(counts, kPursuit, {.on_progress = stop}), GroupsStatus::interrupted},
      {find_groups(counts, {.method = Method::pursuit, .effort = 0.01}), GroupsStatus::work_limit}};
  for (const auto& [result, status] : runs) {
    EXPECT_EQ(result.status, status);
    EXPECT_EQ(largest_miss(counts, result), 0);
    EXPECT_GT(result.lower_bound, 0);
    for (const auto& [other, unused] : runs) EXPECT_LT(result.lower_bound, other.objective);
  }
}

TEST(FindGroups, GivesAHardPieceItsWorkAmongManyEasyOnes) {
  GroupList list = plant_groups({.groups = 40, .members = 20, .least_size = 3, .most_size = 5}, 1);
  const GroupsOptions options{.method = Method::pursuit, .sizes = {3, 4, 5}};
  const GroupsResult alone = find_groups(project(list), options);
  constexpr int kTriangles = 20'000;
  for (int triangle = 0; triangle < kTriangles; ++triangle) {
    const Member first = list.labels.size();
    list.labels.resize(first + 3);
    list.groups.push_back({.members = {first, first + 1, first + 2}});
  }
  const GroupsResult among = find_groups(project(list), options);
  EXPECT_EQ(among.groups.size(), alone.groups.size() + kTriangles);
  EXPECT_EQ(among.status, alone.status);
}

TEST(FindGroups, MatchesALargeCliqueWithLittleEffort) {
  GroupList truth{.labels = std::vector<std::string>(60), .groups = {{}}};
  for (Member member = 0; member < 60; ++member) truth.groups[0].members.push_back(member);
  GroupsOptions options{.method = Method::matching, .effort = 0.002};
  for (int size = 3; size <= 60; ++size) options.sizes.push_back(size);
  const GroupsResult result = find_groups(project(truth), options);
  ASSERT_EQ(result.groups.size(), 1);
  EXPECT_EQ(result.groups[0].members, truth.groups[0].members);
}

TEST(FindGroups, TakesNoRowsAsNoGroups) {
  const GroupsResult result = find_groups({.labels = {"a", "b"}});
  EXPECT_TRUE(result.groups.empty());
  EXPECT_EQ(result.status, GroupsStatus::optimal);
}

TEST(FindGroups, NamesWhatIsWrong) {
  const auto refusal = [](const std::vector<Member>& members, const std::vector<double>& weights,
                          const GroupsOptions& options = {}) -> std::string {
    try {
      (void)find_groups({.labels = {"a", "b"}, .members = members, .weights = weights}, options);
    } catch (const InputError& error) {
      return error.what();
    }
    return {};
  };
  const std::pair<std::string, const char*> cases[] = {
      {refusal({0, 1, 1, 0}, {1, 1}), "(a, b) is given twice"},
      {refusal({0, 0}, {1}), "names a member twice"},
      {refusal({0, 2}, {1}), "member 2 has no label"},
      {refusal({0, 1}, {-1}), "has weight -1"},
      {refusal({0, 1}, {NAN}), "has weight nan"},
      {refusal({0, 1}, {1, 2}), "2 weights for 1 rows"},
      {refusal({0, 1}, {1}, {.gap = 1}), "gap is 1"},
      {refusal({0, 1}, {1}, {.effort = 0}), "effort is 0"},
      {refusal({0, 1}, {1}, {.sizes = {1}}), "sizes holds 1"}};
  for (const auto& [message, cause] : cases) {
    EXPECT_NE(message.find(cause), std::string::npos) << message;
  }
}

}  // namespace
}  // namespace coterie
