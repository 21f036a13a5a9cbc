#include "groups/pursuit/pursuit.hpp"

#include <algorithm>
#include <utility>

#include "groups/pursuit/finish.hpp"
#include "groups/pursuit/fit.hpp"
#include "groups/pursuit/peel.hpp"
#include "groups/pursuit/relaxation.hpp"

namespace coterie::groups {
namespace {

/// The simplex method closes the last of the gap on pieces up to this size.
constexpr Row kPolishRows = 600;
/// Up to this size it can also finish what the relaxation left short of the gap.
constexpr Row kSnapRows = 5000;
constexpr double kRoughGap = 0.01;
/// Times that the relaxation may be resumed because its vertex missed the gap.
constexpr int kAttempts = 3;

bool within(double gap, double objective, double lower_bound) {
  return objective * (1 - std::max(gap, kOptimalGap / 2)) <= lower_bound;
}

/// The steps that follow peeling, each of which offers its groups to `best`.
class Pursuit {
 public:
  Pursuit(const Program& program, Answer& best, const Budget& budget)
      : program_(&program),
        best_(&best),
        columns_(program),
        pricer_(program),
        budget_(budget),
        finishing_(budget.another(budget.left() / 2)),
        diving_(budget) {
    relaxation_.lower_bound = best.lower_bound;
  }

  void start_from(const std::vector<Group>& columns, const std::vector<double>& duals) {
    relaxation_.weights = columns_.add(columns);
    relaxation_.duals = duals;
  }

  /// Solves the program with fractional weights, to a vertex if that is within reach.
  void relax(double gap) {
    Goal goal{.gap = gap, .patience = budget_.left() / 10};
    for (int attempt = 0; attempt < kAttempts && !budget_.stopped(); ++attempt, goal.gap /= 8) {
      const bool converged = generate(goal);
      if (closed() || (!converged && can_dive() && program_->rows() > kSnapRows)) return;
      if (program_->rules().whole) offer_nearest_wholes();
      if (closed()) return;
      at_vertex_ = snap_to_vertex(*program_, columns_, relaxation_, finishing_);
      offer_fractions();
      if (within(gap, best_->relaxation, best_->lower_bound) || infeasible()) break;
      if (budget_.left() < budget_.spent() / 2) break;
    }
    close_by_simplex();
  }

  /// Enough for weights that are about to be refitted.
  void relax_roughly(double gap) {
    generate({.gap = std::max(gap, kRoughGap)});
    if (!closed()) offer_fractions();
  }

  /// Makes the weights whole if they must be, and few in any case.
  void round() {
    const auto done = [&] {
      return program_->closed(best_->objective,
                              at_vertex_ ? best_->relaxation : best_->lower_bound);
    };
    if (!can_dive() || relaxation_.duals.empty() || done()) return;
    if (program_->rules().whole && at_vertex_) {
      offer_wholes();
      if (done()) return;
      round_weights(*program_, columns_, relaxation_, finishing_);
      offer_wholes();
      if (done() || std::ranges::all_of(relaxation_.weights, is_whole)) return;
    }
    // A budget too small for even one round of the relaxation ends the descent.
    diving_.spend(std::max<Work>(-budget_.left(), 0));
    offer(dive(*program_, columns_, relaxation_, diving_), true);
  }

  [[nodiscard]] WarmStart warm_start() const {
    WarmStart warm{.duals = relaxation_.duals};
    for (Column column = 0; column < relaxation_.weights.size(); ++column) {
      warm.columns.push_back(columns_.group(column, relaxation_.weights[column]));
    }
    return warm;
  }

 private:
  bool generate(Goal goal) {
    goal.incumbent = std::min(best_->relaxation, program_->greatest_objective());
    const bool converged =
        generate_columns(*program_, columns_, pricer_, goal, relaxation_, budget_);
    best_->lower_bound = relaxation_.lower_bound;
    return converged;
  }

  /// For a small piece, or one that may have no solution.
  void close_by_simplex() {
    if (program_->closed(best_->relaxation, best_->lower_bound) || infeasible()) return;
    if (std::isfinite(best_->relaxation) && program_->rows() > kPolishRows) return;
    const bool solved = polish(*program_, columns_, pricer_, relaxation_, finishing_);
    best_->lower_bound = relaxation_.lower_bound;
    at_vertex_ |= solved;
    offer_fractions();
    if (solved && std::isinf(best_->relaxation)) best_->lower_bound = kInfinity;
  }

  [[nodiscard]] bool closed() const {
    return program_->closed(best_->objective, best_->lower_bound);
  }

  [[nodiscard]] bool can_dive() const {
    const Rules& rules = program_->rules();
    return rules.whole || (program_->exact() && !rules.allow_negative &&
                           std::isfinite(program_->cost(program_->subsets().order())));
  }

  bool infeasible() {
    if (best_->lower_bound > program_->greatest_objective()) best_->lower_bound = kInfinity;
    return std::isinf(best_->lower_bound);
  }

  void offer_fractions() {
    // Off a vertex, what the weights miss would come back as a dust of tiny groups.
    const bool clean = !program_->rules().whole && (at_vertex_ || !can_dive());
    offer(columns_.groups(fit(*program_, columns_, relaxation_.weights)), clean);
  }
  void offer_wholes() {
    offer(columns_.groups(fit_whole(*program_, columns_, relaxation_.weights, 1)), true);
  }

  void offer_nearest_wholes() {
    std::vector<double> weights = relaxation_.weights;
    for (double& weight : weights) weight = std::round(weight);
    offer(columns_.groups(fit(*program_, columns_, weights)), true);
  }

  /// Of tied answers the first one found stays. Those not fit to report only bound the relaxation.
  void offer(std::vector<Group> groups, bool reportable) {
    const double objective = peel(*program_, groups);
    best_->relaxation = std::min(best_->relaxation, objective);
    if (!reportable) return;
    if (objective < best_->objective * (1 - 1e-12) || std::isinf(best_->objective)) {
      best_->groups = std::move(groups);
      best_->objective = objective;
    }
  }

  const Program* program_;
  Answer* best_;
  Columns columns_;
  Pricer pricer_;
  Relaxation relaxation_;
  Budget budget_;
  Budget finishing_;
  Budget diving_;
  bool at_vertex_ = false;
};

}  // namespace

Answer pursue(const Program& program, double gap, Budget budget, WarmStart* warm) {
  Answer best;
  best.objective = peel(program, best.groups);
  best.relaxation = best.objective;
  best.lower_bound = program.trivial_bound();
  if (program.closed(best.objective, best.lower_bound) || budget.stopped()) return best;

  Pursuit pursuit(program, best, budget);
  if (warm != nullptr && !warm->columns.empty()) {
    pursuit.start_from(warm->columns, warm->duals);
  } else {
    pursuit.start_from(best.groups, {});
  }
  program.rules().rough ? pursuit.relax_roughly(gap) : pursuit.relax(gap);
  if (warm != nullptr) *warm = pursuit.warm_start();
  pursuit.round();
  return best;
}

}  // namespace coterie::groups
