#include "groups/pursuit/relaxation.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "groups/pursuit/bregman.hpp"
#include "groups/pursuit/simplex.hpp"

namespace coterie::groups {
namespace {

/// The gap that the search aims for, well inside what counts as optimal.
constexpr double kTightGap = kOptimalGap / 5;
/// A column must beat its cost by this share, which is above rounding error, to be added.
constexpr double kLeastMargin = 1e-8;
/// The master's estimate is trusted once its movement is within this many times the gap.
constexpr double kMovementPerGap = 40;
/// A first guess at what exact pricing costs, in first rounds.
constexpr Work kRoundsPerProof = 4;
/// The branch and bound's effort for a row of a region: at first, and at most.
constexpr Work kFirstEffort = 1200;
constexpr Work kFullEffort = 16 * kFirstEffort;

class ColumnGeneration {
 public:
  ColumnGeneration(const Program& program, Columns& columns, Pricer& pricer, Relaxation& relaxation,
                   Budget& budget)
      : program_(&program),
        columns_(&columns),
        pricer_(&pricer),
        relaxation_(&relaxation),
        budget_(&budget),
        limit_(budget.left()),
        master_(program, columns, relaxation.weights, relaxation.duals) {}

  bool run(const Goal& goal) {
    bool done = false;
    while (!budget_->stopped()) {
      master_.iterate(*budget_);
      const std::size_t grown = price_greedily();
      if (proof_cost_ == 0) {
        next_proof_ = proof_cost_ = kRoundsPerProof * (limit_ - budget_->left());
      }
      const bool last_round =
          budget_->left() < std::max(limit_ / 8, std::min(limit_ / 2, proof_cost_));
      const bool settled = grown == 0 && master_.movement() < kTightGap;
      const bool due = budget_->spent() >= next_proof_ && budget_->left() > 3 * proof_cost_;
      if (!last_round && !settled && !due) continue;

      // The duals are much the same as at the last proof, so another would add little.
      if (last_round && !settled && proved_at_ > 0 &&
          budget_->spent() - proved_at_ < proof_cost_ / 4) {
        break;
      }

      const Pricer::Proof proof = prove();
      const bool dry = columns_->add(proof.violations) == 0 && proof.frustrated.empty();
      done = (settled && dry) || reached(goal);
      if (done || last_round) break;
      if (!proof.frustrated.empty()) ease(proof.frustrated);
    }
    keep_solution();
    return done;
  }

 private:
  /// While the duals still move, a column that barely beats its cost is noise.
  [[nodiscard]] double margin() const {
    return std::clamp(master_.movement() / 10, kLeastMargin, 0.03);
  }

  /// Returns how many columns were new.
  std::size_t price_greedily() {
    Violations found;
    run_both([&] { master_.start_round(*budget_); },
             [&] { found = pricer_->greedy(master_.duals(), 1 + margin(), *budget_); });
    return columns_->add(found);
  }

  /// Prices exactly, and schedules the next time so that this takes a third of the work.
  Pricer::Proof prove() {
    const Work before = budget_->spent();
    Pricer::Proof proof = pricer_->exact(master_.duals(), 1 + (margin() / 10), effort_, *budget_);
    proved_at_ = budget_->spent();
    proof_cost_ = budget_->spent() - before;
    next_proof_ = budget_->spent() + (2 * proof_cost_);
    relaxation_->lower_bound = std::max(relaxation_->lower_bound, proof.lower_bound);
    return proof;
  }

  [[nodiscard]] bool reached(const Goal& goal) const {
    const double bound = relaxation_->lower_bound;
    if (goal.incumbent * (1 - kTightGap) <= bound) return true;
    // Once the master is still, only the last few columns stand between it and a proof.
    const Work patience = goal.patience * (master_.movement() < kTightGap ? 3 : 1);
    // Half the gap is left for what the estimate may be out by.
    const double gap = budget_->spent() < patience ? kTightGap : std::max(goal.gap / 2, kTightGap);
    return master_.movement() < kMovementPerGap * gap && master_.estimate() * (1 - gap) <= bound;
  }

  /// Gives the search more effort or, when that is not enough, duals that are easier to prove.
  void ease(std::span<const Row> frustrated) {
    const bool due =
        effort_ > kFirstEffort && (master_.movement() < 1e-3 || budget_->spent() > limit_ / 5);
    if (due && !program_->rules().allow_negative) {
      keep_solution();
      master_.allow_excess(frustrated);
      if (!std::exchange(bounding_only_, true)) return;
    }
    if (due || effort_ == kFirstEffort) effort_ = std::min(4 * effort_, kFullEffort);
  }

  void keep_solution() {
    if (bounding_only_) return;
    relaxation_->weights.assign(master_.weights().begin(), master_.weights().end());
    enlarge(relaxation_->duals, program_->rows());
    std::ranges::copy(master_.duals(), relaxation_->duals.begin());
  }

  const Program* program_;
  Columns* columns_;
  Pricer* pricer_;
  Relaxation* relaxation_;
  Budget* budget_;
  Work limit_;
  Bregman master_;
  Work effort_ = kFirstEffort;
  Work proof_cost_ = 0;
  Work next_proof_ = 0;
  Work proved_at_ = 0;
  bool bounding_only_ = false;  ///< The master's rows are eased, so only its duals are of use.
};

}  // namespace

bool generate_columns(const Program& program, Columns& columns, Pricer& pricer, const Goal& goal,
                      Relaxation& relaxation, Budget& budget) {
  return ColumnGeneration(program, columns, pricer, relaxation, budget).run(goal);
}

bool polish(const Program& program, Columns& columns, const Pricer& pricer, Relaxation& relaxation,
            Budget& budget) {
  const std::vector<double> nothing_fixed(program.rows());
  while (!budget.exhausted()) {
    std::vector<Column> all(columns.size());
    std::iota(all.begin(), all.end(), 0);
    Simplex master(program, columns, all, nothing_fixed);
    if (!master.solve(budget)) break;
    relaxation.weights = master.weights();
    const std::vector<double> duals = master.duals();
    if (program.closed(program.dual_objective(duals), relaxation.lower_bound)) return true;
    const Pricer::Proof proof = pricer.exact(duals, 1 + kLeastMargin, kFullEffort, budget);
    relaxation.lower_bound = std::max(relaxation.lower_bound, proof.lower_bound);
    if (columns.add(proof.violations) == 0) return proof.frustrated.empty() && !budget.stopped();
  }
  return false;
}

}  // namespace coterie::groups
