#pragma once

#include <vector>

#include "core/spread.hpp"
#include "groups/plan.hpp"

namespace coterie::groups {

extern const TaskKind kPieceTasks;

/// Sets the plan's allowance for these pieces, and gives exactly what `carry_out` then does, by way
/// of the run's executor if it has one.
[[nodiscard]] std::vector<Outcomes> spread_plan(Plan plan, const Piece& whole, const Lists& pieces,
                                                Survey survey, RunControl& control);

}  // namespace coterie::groups
