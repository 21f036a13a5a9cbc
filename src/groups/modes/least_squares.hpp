#pragma once

#include <vector>

#include "groups/model/work.hpp"
#include "groups/pursuit/columns.hpp"

namespace coterie::groups {

/// Non-negative least squares on a growing set of columns, by coordinate descent.
class LeastSquares {
 public:
  LeastSquares(const Program& program, const Columns& columns);

  /// Minimises ‖b − Ay‖ over the columns added so far, starting from the last weights.
  void fit(Budget& budget);
  /// Likewise, but only until no step exceeds `enough`. Each of at most `cycles` sweeps over all
  /// the columns is followed by a few over those that still move.
  void fit(double enough, int cycles, Budget& budget);
  /// Holds a weight at zero from now on.
  void forbid(Column column);

  [[nodiscard]] const std::vector<double>& weights() const { return weights_; }
  /// b − Ay.
  [[nodiscard]] const std::vector<double>& residuals() const { return residuals_; }

 private:
  /// Makes the best step along one column, and returns its length.
  double relax(Column column);
  void shift(Column column, double step);

  const Program* program_;
  const Columns* columns_;
  std::vector<double> weights_;
  std::vector<double> residuals_;
  std::vector<bool> forbidden_;
};

}  // namespace coterie::groups
