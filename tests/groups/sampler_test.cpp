#include "groups/inference/sampler.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "groups/learning/example.hpp"

namespace coterie::groups {
namespace {

/// The probability of each clique, by listing every answer that gives the counts.
class Enumeration {
 public:
  Enumeration(const PairGraph& graph, OddsNetwork prior)
      : pairs_(&graph.piece().subsets), left_(graph.piece().counts) {
    std::vector<Vertex> all(pairs_->vertices());
    std::iota(all.begin(), all.end(), 0);
    for (int size = std::ssize(all); size >= 2; --size) {
      for_each_subset(all, size, [&](std::span<const Vertex> set) {
        Clique clique{.members = {set.begin(), set.end()}};
        pairs_->rows_within(set, clique.rows);
        if (std::ssize(clique.rows) < size * (size - 1) / 2) return;
        const Description description = graph.describe(set);
        clique.odds = prior.forward(description.features).output;
        clique.capacity = description.capacity;
        cliques_.push_back(clique);
      });
    }
    total_ = visit(0, 1);
  }

  [[nodiscard]] std::map<std::vector<Vertex>, double> probabilities() const {
    std::map<std::vector<Vertex>, double> result;
    for (const Clique& clique : cliques_) result[clique.members] = clique.mass / total_;
    return result;
  }

 private:
  struct Clique {
    std::vector<Vertex> members;
    std::vector<Row> rows;
    Odds odds{};
    double capacity = 0;
    double mass = 0;
  };

  double visit(std::size_t index, double mass) {
    if (index == cliques_.size()) return mass;
    Clique& clique = cliques_[index];
    double most = clique.capacity;
    for (const Row row : clique.rows) most = std::min(most, left_[row]);
    double sum = 0;
    // The pairs come last, and must take what is left.
    for (int weight = clique.rows.size() == 1 ? most : 0; weight <= most; ++weight) {
      for (const Row row : clique.rows) left_[row] -= weight;
      const float gain = dot(clique.odds, weight_terms(weight, clique.capacity));
      const double below = visit(index + 1, mass * std::exp(gain));
      for (const Row row : clique.rows) left_[row] += weight;
      sum += below;
      if (weight > 0) clique.mass += below;
    }
    return sum;
  }

  const Subsets* pairs_;
  std::vector<double> left_;
  std::vector<Clique> cliques_;
  double total_ = 0;
};

void expect_exact_shares(const std::vector<Group>& groups) {
  const Example example({.labels = {"a", "b", "c", "d", "e", "f"}, .groups = groups});
  const Survey survey(example.whole());
  const PairGraph graph(example.whole(), survey);
  Random random(1);
  std::vector<float> parameters(OddsNetwork::kParameters);
  for (float& value : parameters) value = static_cast<float>(0.5 * (random.uniform() - 0.5));
  const OddsNetwork prior(parameters);

  const RunControl control;
  auto errors = Enumeration(graph, prior).probabilities();
  const Budget budget(500'000, control);
  const Samples samples = sample(graph, prior, example.truth(), {}, 100, budget, 0);
  for (const Belief& belief : samples.beliefs) {
    errors.at(belief.members) -= belief.share;
  }
  // 10,000 snapshots give a standard error near 0.006, and shares under 0.02 are not reported.
  for (const auto& [members, error] : errors) {
    EXPECT_NEAR(error, 0, 0.027) << testing::PrintToString(members);
  }
}

TEST(Sampler, MatchesTheExactPosteriorOfLargeGroups) {
  expect_exact_shares({{.members = {0, 1, 2, 3, 4, 5}}, {.members = {0, 1, 2, 3}}});
}

TEST(Sampler, MatchesTheExactPosteriorOfRepeatedGroups) {
  expect_exact_shares({{.members = {0, 1, 2}, .weight = 5},
                       {.members = {0, 1, 2, 3}, .weight = 2},
                       {.members = {2, 3, 4}, .weight = 3},
                       {.members = {1, 4}, .weight = 2}});
}

}  // namespace
}  // namespace coterie::groups
