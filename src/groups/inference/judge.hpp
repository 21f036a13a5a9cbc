#pragma once

#include <span>
#include <vector>

#include "groups/inference/sampler.hpp"

namespace coterie::groups {

/// Gives the log-odds that a clique is true. It corrects the clique's share of the samples
/// for what the prior leaves out, such as nesting, and for chains that were too short.
using JudgeNetwork = Network<kFeatures + 29, 64, 16, 1>;

struct Hearing {
  JudgeNetwork::Input input{};
  float sampled_odds = 0;  ///< The log-odds of the samples, which the network's output is added to.
};

/// What the judge is told of each belief. `cover` is whether the counts are those of a plain graph.
[[nodiscard]] std::vector<Hearing> hear(const PairGraph& graph, const Samples& samples, bool cover);

}  // namespace coterie::groups
