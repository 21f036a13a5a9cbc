#pragma once

#include <span>
#include <vector>

#include "groups/inference/survey.hpp"
#include "groups/problem.hpp"

namespace coterie::groups {

/// What is to be done with every piece.
struct Plan {
  GroupsOptions options;
  std::vector<Rules> rules;            ///< One for each noise level.
  std::vector<double> degree_moments;  ///< If the groups are to be widened.
  std::uint64_t seed = 0;
};

/// The answers for each batch of the pieces of `whole`, whose vertices index the survey.
[[nodiscard]] std::vector<Answers> carry_out(const Plan& plan, const Piece& whole, Survey survey,
                                             RunControl& control);

/// Solves the problem's pieces in parallel by the options' method, once for each noise level.
[[nodiscard]] std::vector<GroupsResult> solve(const Problem& problem,
                                              std::span<const double> noise_levels,
                                              const GroupsOptions& options, std::uint64_t seed,
                                              RunControl& control);

}  // namespace coterie::groups
