#include "groups/pursuit/pursuit.hpp"

#include <algorithm>
#include <utility>

#include "groups/pursuit/finish.hpp"
#include "groups/pursuit/peel.hpp"
#include "groups/pursuit/relaxation.hpp"

namespace coterie::groups {
namespace {

/// The simplex method closes the last of the gap on pieces up to this size.
constexpr Row kPolishRows = 600;

bool proven(double objective, double lower_bound) {
  return objective * (1 - (kOptimalGap / 2)) <= lower_bound;
}

/// Of tied answers the first one found stays.
void offer(Answer& best, std::vector<Group> groups, double objective) {
  best.relaxation = std::min(best.relaxation, objective);
  if (objective >= best.objective * (1 - 1e-12)) return;
  best.groups = std::move(groups);
  best.objective = objective;
}

}  // namespace

Work default_work(Row rows) {
  const Work size = rows;
  return 50'000'000 + std::min(200'000 * size, 10'000'000'000 + (10'000 * size));
}

Answer pursue(const Program& program, double gap, Budget budget) {
  Answer best;
  peel(program, best.groups);
  best.objective = best.relaxation = program.objective(best.groups);
  best.lower_bound = program.trivial_bound();
  if (proven(best.objective, best.lower_bound) || budget.stopped()) return best;

  Columns columns(program);
  Relaxation relaxation{.weights = {}, .duals = {}, .lower_bound = best.lower_bound};
  for (const Group& group : best.groups) {
    const Column column = columns.add(group.members);
    relaxation.weights.resize(columns.size());
    relaxation.weights[column] += group.weight;
  }
  const auto consider = [&](bool whole) {
    std::vector<Group> groups = make_feasible(program, columns, relaxation.weights, whole);
    const double objective = program.objective(groups);
    if (whole == program.rules().whole) offer(best, std::move(groups), objective);
    best.relaxation = std::min(best.relaxation, objective);
    best.lower_bound = relaxation.lower_bound;
  };

  Pricer pricer(program);
  Budget finishing = budget.another(budget.left() / 2);
  const Goal goal{.gap = gap,
                  .patience = Work(2e6) + (Work(10000) * program.rows()),
                  .incumbent = best.objective};
  generate_columns(program, columns, pricer, goal, relaxation, budget);
  best.lower_bound = relaxation.lower_bound;
  if (proven(best.objective, best.lower_bound) || relaxation.duals.empty()) return best;

  snap_to_vertex(program, columns, relaxation, finishing);
  consider(false);
  if (!proven(best.relaxation, best.lower_bound) && program.rows() <= kPolishRows &&
      polish(program, columns, pricer, relaxation, finishing)) {
    consider(false);
  }
  if (!program.rules().whole) return best;

  consider(true);
  if (!proven(best.objective, best.relaxation)) {
    round_weights(program, columns, relaxation, finishing);
    consider(true);
  }
  return best;
}

}  // namespace coterie::groups
