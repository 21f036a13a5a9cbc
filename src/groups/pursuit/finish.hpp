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

/// Groups that meet every hard row if any can be peeled: the weights, heaviest first, cut down to
/// what fits (and to whole numbers if `whole`), and then whatever `peel` adds.
[[nodiscard]] std::vector<Group> make_feasible(const Program& program, const Columns& columns,
                                               std::span<const double> weights, bool whole);

[[nodiscard]] inline bool is_whole(double weight) {
  return std::abs(weight - std::round(weight)) < 1e-6;
}

}  // namespace coterie::groups
