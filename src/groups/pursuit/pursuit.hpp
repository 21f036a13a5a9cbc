#pragma once

#include <vector>

#include "groups/model/answer.hpp"
#include "groups/model/program.hpp"
#include "groups/model/work.hpp"
#include "groups/pursuit/allowance.hpp"

namespace coterie::groups {

/// What one solve can pass to the next on the same piece, under other bands or costs.
struct WarmStart {
  std::vector<Group> columns;  ///< With their weights in the relaxation; the sign tells 0 from −0.
  std::vector<double> duals;
};

/// Radon basis pursuit on one piece. It seeks proof of optimality while that is cheap, and settles
/// for `gap` after that. Whenever it stops the bound is valid, and the groups meet every hard row
/// unless limits on their size prevent that, when the objective is infinite.
[[nodiscard]] Answer pursue(const Program& program, double gap, Budget budget,
                            WarmStart* warm = nullptr);

}  // namespace coterie::groups
