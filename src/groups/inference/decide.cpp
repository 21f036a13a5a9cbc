#include "groups/inference/decide.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace coterie::groups {
namespace {

/// The confidence of a pair that only takes up what is left of its count.
constexpr double kLeftOver = 0.02;
/// Weights are rounded and rare groups dropped, so even sound beliefs may explain only this much.
constexpr double kUsuallyExplained = 0.7;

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

double sampled_weight(const Belief& belief) {
  return std::round(belief.share > 0 ? std::exp(belief.log_weight)
                                     : std::max(belief.start, belief.relaxed));
}

/// The number of true groups, listed or not. Where the true ones among the beliefs would explain
/// little of the counts, the rest must belong to groups that were never met.
double expected_number(const PairGraph& graph, const Samples& samples) {
  double number = samples.strays;
  double explained = 0;
  for (const Belief& belief : samples.beliefs) {
    const double weight = samples.work == 0 ? 1 : std::max(sampled_weight(belief), 1.0);
    number += belief.confidence;
    explained += belief.confidence * weight * choose(static_cast<int>(belief.members.size()), 2);
  }
  double total = 0;
  for (Row row = 0; row < graph.piece().subsets.rows(); ++row) total += graph.count(row);
  return number * std::max(1.0, kUsuallyExplained * total / std::max(explained, 1.0));
}

/// The weight of a pair that could take `all`. What the samples gave to unlisted groups may be its.
double pair_weight(double sampled, double all) {
  return sampled <= 1 ? 1 : std::round(std::sqrt(all * sampled));
}

/// Hands out the counts to groups, first come first served.
class Ledger {
 public:
  explicit Ledger(const PairGraph& graph) : graph_(&graph), left_(graph.piece().counts) {}

  /// Takes up to `wanted` from every pair of the clique, and returns how much that was.
  double take(std::span<const Vertex> clique, double wanted) {
    graph_->for_each_row(clique, [&](Row row) { wanted = std::min(wanted, left_[row]); });
    if (wanted > 0) graph_->for_each_row(clique, [&](Row row) { left_[row] -= wanted; });
    return wanted;
  }
  [[nodiscard]] double left(Row row) const { return left_[row]; }

 private:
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

/// Likewise without samples, when every pair has a belief. The larger groups are the start's, and
/// keep their weights.
std::vector<Group> assemble_unsampled(const Program& program, const PairGraph& graph,
                                      std::span<const Belief> beliefs, double least,
                                      bool complete) {
  std::vector<Group> groups;
  for (const Belief& belief : beliefs) {
    if (belief.members.size() == 2 || belief.confidence <= least) continue;
    groups.push_back(
        {.members = belief.members, .weight = belief.start, .confidence = belief.confidence});
  }
  const std::vector<double> totals = program.totals(groups);
  for (const Belief& belief : beliefs) {
    if (belief.members.size() != 2) continue;
    const Row row = graph.row(graph.key(belief.members));
    const double left = program.count(row) - totals[row];
    const bool needed = complete && left > program.tolerance(row);
    if (!needed && (belief.confidence <= least || program.full(row, totals[row]))) continue;
    groups.push_back({.members = belief.members,
                      .weight = program.rules().cover ? program.count(row) : left,
                      .confidence = belief.confidence});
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

Decision decide(const Program& program, const PairGraph& graph, Samples samples) {
  std::vector<Belief>& beliefs = samples.beliefs;
  std::ranges::stable_sort(beliefs, std::greater(), &Belief::confidence);
  Decision decision{.expected_true = expected_number(graph, samples)};
  for (const Belief& belief : beliefs) {
    if (belief.start == 0) continue;
    decision.start.push_back(
        {.members = belief.members, .weight = belief.start, .confidence = belief.confidence});
  }
  const auto expected = [&](std::span<const Group> groups) {
    return expected_jaccard(expected_hits(groups), groups.size(), decision.expected_true);
  };
  const double least = threshold(beliefs, decision.expected_true);
  const auto choose = [&](bool complete) {
    return samples.work == 0 ? assemble_unsampled(program, graph, beliefs, least, complete)
                             : assemble(graph, beliefs, complete ? 0 : least, complete);
  };
  std::vector<Group> likely = choose(false);
  const double enough = expected(likely) - kIndifference;
  if (expected(decision.start) >= enough) return decision;
  std::vector<Group> complete = choose(true);
  decision.better = std::move(expected(complete) >= enough ? complete : likely);
  return decision;
}

}  // namespace coterie::groups
