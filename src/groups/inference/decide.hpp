#pragma once

#include <optional>
#include <span>
#include <vector>

#include "groups/inference/sampler.hpp"

namespace coterie::groups {

/// Chooses the groups to report: those with about the highest expected Jaccard index against the
/// truth. They never pass a count. Among answers about as good, the sampler's start comes first,
/// and then one that gives the counts in full.
struct Decision {
  std::vector<Group> groups;
  bool is_start = false;
};
[[nodiscard]] Decision decide(const PairGraph& graph, std::vector<Belief> beliefs);

}  // namespace coterie::groups
