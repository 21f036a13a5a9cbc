#pragma once

#include <optional>
#include <span>
#include <vector>

#include "groups/inference/sampler.hpp"
#include "groups/model/program.hpp"

namespace coterie::groups {

/// An answer that is simpler to explain is preferred if it loses at most this much expected
/// Jaccard.
inline constexpr double kIndifference = 0.005;

/// How many of the groups to expect to be true.
[[nodiscard]] double expected_hits(std::span<const Group> groups);
/// The Jaccard index of the listed groups against the truth, with each count at its expected value.
[[nodiscard]] double expected_jaccard(double hits, std::size_t listed, double expected_true);

struct Decision {
  double expected_true = 0;
  std::vector<Group> start;  ///< The sampler's start, with its new confidences.
  std::optional<std::vector<Group>> better;
};

/// Looks for the groups with about the highest expected Jaccard index. They never pass a count.
/// Among answers about as good, the sampler's start comes first, and then one that gives the counts
/// in full.
[[nodiscard]] Decision decide(const Program& program, const PairGraph& graph, Samples samples);

}  // namespace coterie::groups
