#pragma once

#include "groups/model/answer.hpp"
#include "groups/model/program.hpp"
#include "groups/model/work.hpp"

namespace coterie::groups {

/// The work that a piece of this many rows gets by default.
[[nodiscard]] Work default_work(Row rows);

/// Radon basis pursuit on one piece. Whenever it stops, the groups meet every hard row that any
/// groups of the allowed sizes were found to meet, and the bound is valid.
[[nodiscard]] Answer pursue(const Program& program, double gap, Budget budget);

}  // namespace coterie::groups
