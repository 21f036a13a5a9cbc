#pragma once

#include <span>
#include <vector>

#include "groups/pursuit/relaxation.hpp"

namespace coterie::groups {

/// Moves nearly optimal weights to a vertex of the program. Most columns have a row of their own,
/// which fixes their weight; the rest fall into small blocks for the simplex method. A block that
/// the budget does not reach is left as it is. Returns whether none was.
bool snap_to_vertex(const Program& program, const Columns& columns, Relaxation& relaxation,
                    Budget& budget);

/// Makes the weights whole by branch and bound around the fractional columns, among the cliques of
/// small reduced cost there. A block that the budget does not reach is left as it is.
void round_weights(const Program& program, Columns& columns, Relaxation& relaxation,
                   Budget& budget);

/// Few groups from weights that are too far from a vertex, or too fractional, for the steps above:
/// fixes the surest, and pursues the pieces that the remaining counts fall into. May leave rows to
/// `peel`.
[[nodiscard]] std::vector<Group> dive(const Program& program, const Columns& columns,
                                      const Relaxation& relaxation, const Budget& budget);

}  // namespace coterie::groups
