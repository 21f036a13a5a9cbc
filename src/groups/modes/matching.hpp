#pragma once

#include "groups/model/answer.hpp"
#include "groups/model/work.hpp"

namespace coterie::groups {

/// Orthogonal matching pursuit with non-negative weights. Branch and bound, or a scan, finds the
/// normalised columns that correlate best with the residual, and all weights are then refitted,
/// until every row is within its band or no column helps.
[[nodiscard]] Answer match(const Program& program, Budget budget);

}  // namespace coterie::groups
