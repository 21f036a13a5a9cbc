#include "groups/inference/decide.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace coterie::groups {
namespace {

/// An answer that is simpler to explain is preferred if it loses at most this much expected
/// Jaccard.
constexpr double kIndifference = 0.005;
/// The confidence of a pair that only takes up what is left of its count.
constexpr double kLeftOver = 0.02;
/// A pair takes all that is left of its count if that is within this factor of its sampled weight.
constexpr double kWeightSlack = 1.5;

double expected_jaccard(std::span<const Group> groups, double expected_true) {
  double hits = 0;
  for (const Group& group : groups) hits += group.confidence.value_or(0);
  return hits / (static_cast<double>(groups.size()) + expected_true - hits);
}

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
    return belief.share > 0 ? std::round(std::exp(belief.log_weight)) : belief.start;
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
      const double sampled = std::max(1.0, sampled_weight(belief));
      const double wanted = complete || all <= kWeightSlack * sampled ? all : sampled;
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

Decision decide(const PairGraph& graph, std::vector<Belief> beliefs) {
  std::ranges::stable_sort(beliefs, std::greater(), &Belief::confidence);
  double expected_true = 0;
  std::vector<Group> start;
  for (const Belief& belief : beliefs) {
    expected_true += belief.confidence;
    if (belief.start == 0) continue;
    start.push_back(
        {.members = belief.members, .weight = belief.start, .confidence = belief.confidence});
  }
  std::vector<Group> likely = assemble(graph, beliefs, threshold(beliefs, expected_true), false);
  const double enough = expected_jaccard(likely, expected_true) - kIndifference;
  if (expected_jaccard(start, expected_true) >= enough) {
    return {.groups = std::move(start), .is_start = true};
  }
  std::vector<Group> complete = assemble(graph, beliefs, 0, true);
  if (expected_jaccard(complete, expected_true) >= enough) return {.groups = std::move(complete)};
  return {.groups = std::move(likely)};
}

}  // namespace coterie::groups
