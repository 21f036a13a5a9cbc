#include "groups/modes/stagewise.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace coterie::groups {

Answer pursue_in_stages(const Program& program, bool descending, double gap, const Budget& budget) {
  std::vector<int> sizes = program.rules().sizes;
  if (descending) std::ranges::reverse(sizes);
  Rules rules = program.rules();
  if (!rules.allow_negative) rules.under_cost = std::min(rules.under_cost, 1.0);

  std::vector<Group> groups;
  Piece rest = program.piece();
  for (const int size : sizes) {
    if (std::isinf(program.cost(size))) continue;
    rules.sizes = {size};
    // One size within a large clique has endless ties, which would use up any budget.
    const Budget share = budget.another(budget.left() / (4 * std::ssize(sizes)));
    Answer stage = pursue(Program(rest, rules), gap, share);
    std::erase_if(stage.groups,
                  [&](const Group& group) { return std::abs(group.weight) <= rules.band; });
    append(groups, std::move(stage.groups));
    const std::vector<double> totals = program.totals(groups);
    for (Row row = 0; row < program.rows(); ++row) {
      const double left = rules.allow_negative ? program.count(row) - totals[row]
                                               : program.remaining(row, totals[row]);
      rest.counts[row] = std::abs(left) > program.tolerance(row) ? left : 0;
    }
  }
  return estimate(program, std::move(groups));
}

}  // namespace coterie::groups
