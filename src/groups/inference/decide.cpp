#include "groups/inference/decide.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace coterie::groups {
namespace {

/// The confidence of a pair that only takes up what is left of its count.
constexpr double kLeftOver = 0.02;
/// A pair takes all that is left of its count if that is within this factor of its sampled weight.
constexpr double kWeightSlack = 1.5;

/// A group raises the expected Jaccard index J if its probability passes J / (1 + J).
double threshold(std::span<const Belief> by_confidence, double expected_true) {
  double hits = 0;
  double taken = 0;
  for (const Belief& belief : by_confidence) {
    if (belief.confidence <= hits / (taken + expected_true)) break;
    hits += belief.confidence;
    ++taken;
  }
  return hits / (taken + expected_true);
}

/// The weight of a pair that could take `all`. What the samples gave to unlisted groups may be its.
double pair_weight(double sampled, double all) {
  if (sampled <= 1) return 1;
  return all <= kWeightSlack * sampled ? all : std::round(std::sqrt(all * sampled));
}

/// Hands out the counts to groups, first come first served.
class Ledger {
 public:
  explicit Ledger(const PairGraph& graph) : graph_(&graph), left_(graph.piece().counts) {}

  /// Takes up to `wanted` from every pair of the clique, and returns how much that was.
  double take(std::span<const Vertex> clique, double wanted) {
    for_each_row(clique, [&](Row row) { wanted = std::min(wanted, left_[row]); });
    if (wanted > 0) for_each_row(clique, [&](Row row) { left_[row] -= wanted; });
    return wanted;
  }
  [[nodiscard]] double left(Row row) const { return left_[row]; }

 private:
  void for_each_row(std::span<const Vertex> clique, auto&& visit) const {
    for (std::size_t i = 1; i < clique.size(); ++i) {
      for (const Vertex earlier : clique.first(i)) visit(graph_->row(earlier, clique[i]));
    }
  }

  const PairGraph* graph_;
  std::vector<double> left_;
};

/// The beliefs above `least` that fit in the counts. If `complete`, pairs take whatever is left.
std::vector<Group> assemble(const PairGraph& graph, std::span<const Belief> by_confidence,
                            double least, bool complete) {
  Ledger ledger(graph);
  std::vector<double> weights(by_confidence.size());
  for (std::size_t i = 0; i < weights.size() && by_confidence[i].confidence > least; ++i) {
    weights[i] = ledger.take(by_confidence[i].members, 1);
  }
  const auto sampled_weight = [](const Belief& belief) {
    return std::round(belief.share > 0 ? std::exp(belief.log_weight)
                                       : std::max(belief.start, belief.relaxed));
  };
  for (std::size_t i = 0; i < weights.size(); ++i) {
    const Belief& belief = by_confidence[i];
    if (weights[i] == 0 || belief.members.size() == 2) continue;
    weights[i] += ledger.take(belief.members, sampled_weight(belief) - 1);
  }

  std::vector<Group> groups;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    const Belief& belief = by_confidence[i];
    if (belief.members.size() == 2 && (weights[i] > 0 || complete)) {
      const double all = weights[i] + ledger.left(graph.row(graph.key(belief.members)));
      const double wanted = complete ? all : pair_weight(sampled_weight(belief), all);
      weights[i] += ledger.take(belief.members, wanted - weights[i]);
    }
    if (weights[i] == 0) continue;
    groups.push_back(
        {.members = belief.members, .weight = weights[i], .confidence = belief.confidence});
  }
  const Subsets& pairs = graph.piece().subsets;
  for (Row row = 0; complete && row < pairs.rows(); ++row) {
    if (ledger.left(row) == 0) continue;
    groups.push_back({.members = {pairs[row][0], pairs[row][1]},
                      .weight = ledger.left(row),
                      .confidence = kLeftOver});
  }
  return groups;
}

}  // namespace

double expected_hits(std::span<const Group> groups) {
  double hits = 0;
  for (const Group& group : groups) hits += group.confidence.value_or(0);
  return hits;
}

double expected_jaccard(double hits, std::size_t listed, double expected_true) {
  return hits == 0 ? 0 : hits / (static_cast<double>(listed) + expected_true - hits);
}

Decision decide(const PairGraph& graph, std::vector<Belief> beliefs) {
  std::ranges::stable_sort(beliefs, std::greater(), &Belief::confidence);
  Decision decision;
  for (const Belief& belief : beliefs) {
    decision.expected_true += belief.confidence;
    if (belief.start == 0) continue;
    decision.start.push_back(
        {.members = belief.members, .weight = belief.start, .confidence = belief.confidence});
  }
  const auto expected = [&](std::span<const Group> groups) {
    return expected_jaccard(expected_hits(groups), groups.size(), decision.expected_true);
  };
  std::vector<Group> likely =
      assemble(graph, beliefs, threshold(beliefs, decision.expected_true), false);
  const double enough = expected(likely) - kIndifference;
  if (expected(decision.start) >= enough) return decision;
  std::vector<Group> complete = assemble(graph, beliefs, 0, true);
  decision.better = std::move(expected(complete) >= enough ? complete : likely);
  return decision;
}

}  // namespace coterie::groups
