#pragma once

#include <vector>

#include "core/spread.hpp"
#include "groups/solve.hpp"

namespace coterie::groups {

extern const TaskKind kPieceTasks;

/// Gives exactly what `carry_out` does, by way of the run's executor.
[[nodiscard]] std::vector<Answers> spread_plan(const Plan& plan, const Piece& whole,
                                               const Survey& survey, RunControl& control);

}  // namespace coterie::groups
