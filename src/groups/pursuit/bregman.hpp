#pragma once

#include <span>
#include <vector>

#include "groups/model/work.hpp"
#include "groups/pursuit/columns.hpp"

namespace coterie::groups {

/// Solves the program over the columns written out so far by Bregman iteration, which is the
/// augmented Lagrangian method: with A the columns and t the rows' targets, a round roughly does
///
///     y ← argmin_{y ≥ 0}  cᵀy + uᵀ(t − Ay) + Σ ρ_σ (t − Ay)_σ² / 2,    u ← u + ρ (t − Ay).
///
/// Started from zero, the duals u stay near the least-norm certificate. A simplex method's jump
/// between vertices, and keep pricing busy long after the optimum is at hand.
class Bregman {
 public:
  Bregman(const Program& program, const Columns& columns);

  /// Sets the weights of the first columns.
  void start_from(std::span<const double> weights);
  /// One round, over every column added so far.
  void iterate(Budget& budget);

  [[nodiscard]] std::span<const double> weights() const { return weights_; }
  [[nodiscard]] std::span<const double> duals() const { return duals_; }
  /// The largest change of a dual or of a column's dual sum in the last step: zero at the optimum.
  [[nodiscard]] double movement() const { return movement_; }

  /// The objective that the weights would have if they met the rows.
  [[nodiscard]] double estimate() const;

  /// Lets these rows exceed their counts, which keeps their duals from going negative. The duals
  /// still give bounds for the program, but the weights no longer solve it.
  void allow_excess(std::span<const Row> rows);

 private:
  void adopt_new_columns();
  /// Minimises over one weight. Returns the size of the reduced cost that this removed.
  double update_weight(Column column);
  void shift(Column column, double step);
  /// Minimises over the targets, for rows with a band or a cost for missing it.
  void update_targets();

  struct RowState {
    double price = 0;    ///< u + ρ (t − Ay): the dual that the round would end with now.
    double penalty = 0;  ///< ρ.
  };
  const Program* program_;
  const Columns* columns_;
  std::vector<RowState> rows_;
  std::vector<double> duals_;
  std::vector<double> targets_;
  std::vector<bool> may_exceed_;  ///< Empty until allow_excess is called.
  std::vector<double> weights_;
  std::vector<double> curvatures_;  ///< By column: the sum of its rows' penalties.
  std::vector<Column> active_;
  double movement_ = kInfinity;
};

}  // namespace coterie::groups
