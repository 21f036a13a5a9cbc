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
    for (const Group& group : columns) {
      const Column column = columns_.add(group.members, std::copysign(1, group.weight));
      relaxation_.weights.resize(columns_.size());
      relaxation_.weights[column] += std::abs(group.weight);
    }
    relaxation_.duals = duals;
  }

  void relax(double gap) {
    const bool rough = program_->rules().rough;
    if (rough) gap = std::max(gap, kRoughGap);
    Goal goal{.gap = gap, .patience = rough ? 0 : budget_.left() / 10};
    for (int attempt = 0; attempt < kAttempts && !budget_.stopped(); ++attempt, goal.gap /= 8) {
      goal.incumbent = std::min(best_->relaxation, program_->greatest_objective());
      generate_columns(*program_, columns_, pricer_, goal, relaxation_, budget_);
      best_->lower_bound = relaxation_.lower_bound;
      if (within(0, best_->objective, best_->lower_bound)) return;
      if (program_->rules().whole) offer_nearest_wholes();
      if (within(0, best_->objective, best_->lower_bound)) return;
      if (rough) return offer_fractions();
      snap_to_vertex(*program_, columns_, relaxation_, finishing_);
      offer_fractions();
      if (within(gap, best_->relaxation, best_->lower_bound) || infeasible()) break;
      if (budget_.left() < budget_.spent() / 2) break;
    }
    if (within(0, best_->relaxation, best_->lower_bound) || infeasible()) return;
    if (std::isfinite(best_->relaxation) && program_->rows() > kPolishRows) return;
    const bool solved = polish(*program_, columns_, pricer_, relaxation_, finishing_);
    best_->lower_bound = relaxation_.lower_bound;
    offer_fractions();
    if (solved && std::isinf(best_->relaxation)) best_->lower_bound = kInfinity;
  }

  void make_whole() {
    const auto done = [&] { return within(0, best_->objective, best_->relaxation); };
    if (done()) return;
    offer_wholes();
    if (done()) return;
    round_weights(*program_, columns_, relaxation_, finishing_);
    offer_wholes();
    if (done() || std::ranges::all_of(relaxation_.weights, is_whole)) return;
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
  bool infeasible() {
    if (best_->lower_bound > program_->greatest_objective()) best_->lower_bound = kInfinity;
    return std::isinf(best_->lower_bound);
  }

  void offer_fractions() {
    offer(columns_.groups(fit(*program_, columns_, relaxation_.weights)), false);
  }
  void offer_wholes() {
    offer(columns_.groups(fit_whole(*program_, columns_, relaxation_.weights, 1)), true);
  }

  void offer_nearest_wholes() {
    std::vector<double> weights = relaxation_.weights;
    for (double& weight : weights) weight = std::round(weight);
    offer(columns_.groups(fit(*program_, columns_, weights)), true);
  }

  /// Of tied answers the first one found stays.
  void offer(std::vector<Group> groups, bool whole) {
    peel(*program_, groups);
    const double objective = program_->objective(groups);
    best_->relaxation = std::min(best_->relaxation, objective);
    if (program_->rules().whole && !whole) return;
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
};

}  // namespace

Work default_work(Row rows) {
  const Work size = rows;
  return 200'000'000 + std::min(200'000 * size, 3'000'000'000 + (10'000 * size));
}

Answer pursue(const Program& program, double gap, Budget budget, WarmStart* warm) {
  Answer best;
  peel(program, best.groups);
  best.objective = program.objective(best.groups);
  best.relaxation = best.objective;
  best.lower_bound = program.trivial_bound();
  if (within(0, best.objective, best.lower_bound) || budget.stopped()) return best;

  Pursuit pursuit(program, best, budget);
  if (warm != nullptr && !warm->columns.empty()) {
    pursuit.start_from(warm->columns, warm->duals);
  } else {
    pursuit.start_from(best.groups, {});
  }
  pursuit.relax(gap);
  if (warm != nullptr) *warm = pursuit.warm_start();
  if (program.rules().whole) pursuit.make_whole();
  return best;
}

}  // namespace coterie::groups
