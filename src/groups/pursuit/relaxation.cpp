#include "groups/pursuit/relaxation.hpp"

#include <algorithm>
#include <numeric>

#include "groups/pursuit/bregman.hpp"
#include "groups/pursuit/simplex.hpp"

namespace coterie::groups {
namespace {

/// The gap that the search aims for, well inside what counts as optimal.
constexpr double kTightGap = kOptimalGap / 5;
/// A column must beat its cost by this share, which is above rounding error, to be added.
constexpr double kLeastMargin = 1e-8;
/// The branch and bound's effort for a row of a region: at first, and at most.
constexpr Work kFirstEffort = 300;
constexpr Work kFullEffort = 20'000;

}  // namespace

void generate_columns(const Program& program, Columns& columns, Pricer& pricer, const Goal& goal,
                      Relaxation& relaxation, Budget& budget) {
  Bregman master(program, columns);
  master.start_from(relaxation.weights);
  bool bounding_only = false;
  const auto keep_solution = [&] {
    if (bounding_only) return;
    relaxation.weights.assign(master.weights().begin(), master.weights().end());
    relaxation.duals.assign(master.duals().begin(), master.duals().end());
  };

  const Work limit = budget.left();
  Work effort = kFirstEffort;
  Work next_proof = 0;
  for (int round = 0; !budget.stopped(); ++round) {
    master.iterate(budget);
    // While the duals still move, a column that barely beats its cost is noise.
    const double margin = std::clamp(master.movement() * 0.1, kLeastMargin, 0.01);
    const std::size_t grown = columns.add(pricer.greedy(master.duals(), 1 + margin, budget));

    // Exact pricing gets about half of the work, and always the last word.
    const bool last = budget.left() < limit / 8;
    const bool dry = grown == 0 && master.movement() < kTightGap;
    if (!last && !dry && budget.spent() < next_proof) continue;
    const Work before = budget.spent();
    const Pricer::Proof proof = pricer.exact(
        master.duals(), 1 + (last || grown == 0 ? margin * .1 : margin), effort, budget);
    next_proof = budget.spent() + Work(1 * (budget.spent() - before));
    const std::size_t searched = columns.add(proof.violations);
    relaxation.lower_bound = std::max(relaxation.lower_bound, proof.lower_bound);

    const double gap = budget.spent() < goal.patience ? kTightGap : std::max(goal.gap, kTightGap);
    const double estimate = master.estimate();
    const auto reached = [&](double value) {
      return value - relaxation.lower_bound <= gap * value;
    };
    if (last || goal.incumbent * (1 - kTightGap) <= relaxation.lower_bound) break;
    if (reached(estimate) && master.movement() < 20 * gap) break;
    if (proof.frustrated.empty()) {
      if (dry && searched == 0) break;
    } else if (effort < kFullEffort && !(effort >= 1200)) {
      if (master.movement() < .1) effort *= 4;
    } else if (master.movement() < 1e-3 || budget.left() < limit / 2) {
      // The search cannot finish on these duals, so go on with ones that are easier to prove.
      keep_solution();
      if (bounding_only && effort < kFullEffort) effort *= 4;
      bounding_only = !program.rules().allow_negative;
      if (bounding_only) master.allow_excess(proof.frustrated);
    }
  }
  keep_solution();
}

bool polish(const Program& program, Columns& columns, const Pricer& pricer, Relaxation& relaxation,
            Budget& budget) {
  const std::vector<double> nothing_fixed(program.rows());
  bool changed = false;
  while (!budget.exhausted()) {
    std::vector<Column> all(columns.size());
    std::iota(all.begin(), all.end(), 0);
    Simplex master(program, columns, all, nothing_fixed);
    if (!master.solve(budget)) break;
    relaxation.weights = master.weights();
    changed = true;
    const Pricer::Proof proof = pricer.exact(master.duals(), 1 + kLeastMargin, kFullEffort, budget);
    relaxation.lower_bound = std::max(relaxation.lower_bound, proof.lower_bound);
    if (columns.add(proof.violations) == 0) break;
  }
  return changed;
}

}  // namespace coterie::groups
