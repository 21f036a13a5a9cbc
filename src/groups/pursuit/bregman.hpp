#pragma once

#include <optional>
#include <span>
#include <vector>

#include "groups/model/work.hpp"
#include "groups/pursuit/districts.hpp"

namespace coterie::groups {

/// Solves the program over the columns written out so far by Bregman iteration, which is the
/// augmented Lagrangian method. With A the columns and b the counts, a round roughly does
///
///     y ← argmin_{y ≥ 0}  cᵀy + uᵀ(b − Ay) + Σ ρ_σ (b − Ay)_σ² / 2,    u ← u + ρ (b − Ay)
///
/// by coordinate descent. A band shrinks the new dual towards zero, and a cost for mismatch clips
/// it. Started from zero, the duals u stay near the least-norm certificate. A simplex method's jump
/// between vertices, and keep pricing busy long after the optimum is at hand.
class Bregman {
 public:
  /// Starts from the weights of the first columns, and from the duals if there are any.
  Bregman(const Program& program, const Columns& columns, std::span<const double> weights,
          std::span<const double> duals);

  /// One round, over every column added so far.
  void iterate(Budget& budget);
  /// Does the one part of the next round that threads cannot share. It leaves the duals alone, so
  /// pricing can go on meanwhile.
  void start_round(const Budget& budget);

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
  void adopt_bands();
  /// The dual that the round would end with now.
  [[nodiscard]] double price(Row row) const;
  void shift(Column column, double step);
  /// Moves one weight towards its best. Returns the size of the reduced cost that this removed or,
  /// for a weight that stays at zero, minus its reduced cost.
  double update_weight(Column column);
  /// Updates the columns, and drops those whose change is under `still`. Returns the largest.
  double sweep(std::vector<Column>& columns, double still, Work& work);

  struct Descent {
    double movement = 0;
    Work work = 0;
  };
  /// Sweeps these columns until they are still, or have had their share of the round.
  Descent descend(std::span<const Column> columns, const Budget& budget);
  Descent update_duals(Row begin, Row end);

  struct RowState {
    double level = 0;    ///< u + ρ (b − Ay).
    double penalty = 0;  ///< ρ.
  };
  /// The levels at which the price is zero.
  struct Band {
    double from = 0;
    double to = 0;
  };
  const Program* program_;
  const Columns* columns_;
  Districts districts_;
  std::vector<RowState> rows_;
  std::vector<Band> bands_;  ///< Empty while every row is an equation, and price is level.
  std::vector<double> duals_;
  std::vector<double> weights_;
  std::vector<double> curvatures_;  ///< By column: the sum of its rows' penalties.

  std::optional<Descent> core_;  ///< If the next round has been started.
  double movement_ = kInfinity;
};

}  // namespace coterie::groups
