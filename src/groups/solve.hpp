#pragma once

#include <span>
#include <vector>

#include "groups/problem.hpp"

namespace coterie::groups {

/// Solves the problem's pieces in parallel by the options' method, once for each noise level.
[[nodiscard]] std::vector<GroupsResult> solve(const Problem& problem,
                                              std::span<const double> noise_levels,
                                              const GroupsOptions& options, std::uint64_t seed,
                                              RunControl& control);

}  // namespace coterie::groups
