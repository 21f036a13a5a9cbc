#pragma once

#include <optional>
#include <span>
#include <vector>

#include "coterie/groups.hpp"
#include "groups/inference/outcome.hpp"
#include "groups/inference/survey.hpp"
#include "groups/model/batches.hpp"
#include "groups/problem.hpp"
#include "groups/pursuit/pursuit.hpp"

namespace coterie::groups {

/// What is to be done with every piece.
struct Plan {
  GroupsOptions options;
  std::vector<Rules> rules;                     ///< One for each noise level.
  std::optional<std::vector<double>> widening;  ///< The moments for `widen`, if it is to be done.
  Allowance allowance;
  std::uint64_t seed = 0;
  std::size_t batch_rows = kBatchRows;  ///< With 1, every piece has outcomes of its own.
};

[[nodiscard]] Plan make_plan(const Problem& problem, std::span<const double> noise_levels,
                             const GroupsOptions& options, const Survey& survey,
                             std::uint64_t seed);

/// One piece by the options' method, short of any inference.
[[nodiscard]] Answer solve_piece(const Program& program, const GroupsOptions& options,
                                 const Budget& budget, WarmStart* warm);

/// The outcomes for each batch of the pieces of `whole`, whose vertices index the survey.
[[nodiscard]] std::vector<Outcomes> carry_out(const Plan& plan, const Piece& whole,
                                              const Lists& pieces, Survey survey,
                                              RunControl& control);

}  // namespace coterie::groups
