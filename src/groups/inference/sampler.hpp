#pragma once

#include <span>
#include <vector>

#include "groups/inference/state.hpp"

namespace coterie::groups {

/// What the samples say about one clique.
struct Belief {
  std::vector<Vertex> members;
  double share = 0;       ///< Of the samples, those that hold it.
  double lead = 0;        ///< Its share in the even chains, less that in the odd ones.
  double log_weight = 0;  ///< The mean logarithm of its weight in those.
  double start = 0;       ///< Its weight in the answer that sampling started from.
  double glance = 0;      ///< Its confidence there.
  double relaxed = 0;     ///< Its weight in pursuit's relaxation.
  double confidence = 0;  ///< Left for the judge.
};

struct Samples {
  std::vector<Belief> beliefs;  ///< Every clique of the start, or of more than a stray sample.
  double strays = 0;            ///< The mean number of other groups in a sample.
  double work = 0;              ///< Of each chain; zero if none ran.
  bool from_pairs = false;      ///< Whether the odd chains started from the pairs themselves.
};

/// Samples answers that give the counts from the prior, by Metropolis–Hastings from `start`. Each
/// of the chains gets the whole budget. A chain is slow to break up many wrong groups, so if the
/// pairs themselves are a more probable answer than `start`, every other chain starts from them.
[[nodiscard]] Samples sample(const PairGraph& graph, OddsNetwork prior,
                             std::span<const Group> start, std::span<const Group> relaxed,
                             int chains, const Budget& budget, std::uint64_t seed);

/// What stands in for samples where none can be drawn: the groups of `start`, as often as their
/// confidence says.
[[nodiscard]] Samples unsampled(std::span<const Group> start);

/// Adds a belief for each pair that has none.
void add_pairs(const PairGraph& graph, std::vector<Belief>& beliefs);

}  // namespace coterie::groups
