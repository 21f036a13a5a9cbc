#pragma once

#include <span>
#include <vector>

#include "groups/inference/state.hpp"

namespace coterie::groups {

/// What the samples say about one clique.
struct Belief {
  std::vector<Vertex> members;
  double share = 0;       ///< Of the samples, those that hold it.
  double log_weight = 0;  ///< The mean logarithm of its weight in those.
  double start = 0;       ///< Its weight in the answer that sampling started from.
  double glance = 0;      ///< Its confidence there.
  double relaxed = 0;     ///< Its weight in pursuit's relaxation.
  double confidence = 0;  ///< Left for the judge.
};

/// Samples answers that give the counts from the prior, by Metropolis–Hastings from `start`. Each
/// of the chains gets the whole budget. Returns every clique of the start or of more than a stray
/// sample.
[[nodiscard]] std::vector<Belief> sample(const PairGraph& graph, OddsNetwork prior,
                                         std::span<const Group> start,
                                         std::span<const Group> relaxed, int chains,
                                         const Budget& budget, std::uint64_t seed);

}  // namespace coterie::groups
