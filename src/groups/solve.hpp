#pragma once

#include <span>
#include <vector>

#include "groups/inference/survey.hpp"
#include "groups/problem.hpp"
#include "groups/pursuit/pursuit.hpp"

namespace coterie::groups {

/// What is to be done with every piece.
struct Plan {
  GroupsOptions options;
  std::vector<Rules> rules;            ///< One for each noise level.
  std::vector<double> degree_moments;  ///< If the groups are to be widened.
  std::uint64_t seed = 0;
  std::size_t batch_rows = kBatchRows;  ///< With 1, every piece has answers of its own.

  /// One for each level. The automatic method adds a revised one for each, after those.
  [[nodiscard]] std::size_t answers() const {
    return rules.size() * (options.method == Method::automatic ? 2 : 1);
  }
};

[[nodiscard]] Plan make_plan(const Problem& problem, std::span<const double> noise_levels,
                             const GroupsOptions& options, const Survey& survey,
                             std::uint64_t seed);

/// One piece by the options' method, short of any inference.
[[nodiscard]] Answer solve_piece(const Program& program, const GroupsOptions& options,
                                 const Budget& budget, WarmStart* warm);

/// The answers for each batch of the pieces of `whole`, whose vertices index the survey.
[[nodiscard]] std::vector<Answers> carry_out(const Plan& plan, const Piece& whole, Survey survey,
                                             RunControl& control);

/// Solves the problem's pieces in parallel by the options' method, once for each noise level.
[[nodiscard]] std::vector<GroupsResult> solve(const Problem& problem,
                                              std::span<const double> noise_levels,
                                              const GroupsOptions& options, std::uint64_t seed,
                                              RunControl& control);

}  // namespace coterie::groups
