#pragma once

#include <span>
#include <vector>

#include "groups/pursuit/relaxation.hpp"

namespace coterie::groups {

/// Moves nearly optimal weights to a vertex of the program. Most columns have a row of their own,
/// which fixes their weight; the rest fall into small blocks for the simplex method. A block that
/// the budget does not reach is left as it is.
void snap_to_vertex(const Program& program, const Columns& columns, Relaxation& relaxation,
                    Budget& budget);

/// Makes the weights whole by branch and bound around the fractional columns, among the cliques of
/// small reduced cost there. A block that the budget does not reach is left as it is.
void round_weights(const Program& program, Columns& columns, Relaxation& relaxation,
                   Budget& budget);

/// Whole-number groups for when branch and bound is too slow: fixes the surest weights, solves the
/// relaxation of what is left, and repeats. Leaves the last rows to `peel`.
[[nodiscard]] std::vector<Group> dive(const Program& program, const Columns& columns,
                                      const Relaxation& relaxation, Budget& budget);

}  // namespace coterie::groups
