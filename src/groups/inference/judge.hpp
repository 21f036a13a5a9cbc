#pragma once

#include <span>
#include <vector>

#include "groups/inference/sampler.hpp"

namespace coterie::groups {

/// Gives the log-odds that a sampled clique is true. It corrects the clique's share of the samples
/// for what the prior leaves out, such as nesting, and for chains that were too short.
using JudgeNetwork = Network<kFeatures + 15, 32, 8, 1>;

struct Hearing {
  JudgeNetwork::Input input{};
  float sampled_odds = 0;  ///< The log-odds of the samples, which the network's output is added to.
};

/// What the judge is told of each belief.
[[nodiscard]] std::vector<Hearing> hear(const PairGraph& graph, std::span<const Belief> beliefs);

}  // namespace coterie::groups
