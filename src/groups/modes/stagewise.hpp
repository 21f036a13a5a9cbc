#pragma once

#include "groups/pursuit/pursuit.hpp"

namespace coterie::groups {

/// Pursuit for one size at a time, each on the counts that earlier stages left (Jiang, Yao and
/// Guibas, section 4.2). Unless weights are signed, a stage may leave part of a count to later
/// ones, at the cost of the row alone. With noise, only groups heavier than δ are kept.
[[nodiscard]] Answer pursue_in_stages(const Program& program, bool descending, double gap,
                                      const Budget& budget);

}  // namespace coterie::groups
