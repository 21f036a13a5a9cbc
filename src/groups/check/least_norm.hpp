#pragma once

#include <span>
#include <vector>

#include "groups/check/support.hpp"

namespace coterie::groups {

/// The least-norm duals w with every group tight and every known rival slack by a share `margin` of
/// its cost. They are w = Ay, for the y that maximises cᵀy − ½‖Ay‖² with y ≤ 0 on the rivals, where
/// c holds the costs less the margin.
///
/// A sweep of projections onto one constraint at a time (Hildreth's method) finds the rivals that
/// bind, and conjugate gradients then meet those. Projections alone would crawl, as a large group
/// is nearly parallel to its rivals, and would never notice that no such duals exist.
class LeastNormDuals {
 public:
  LeastNormDuals(const Support& support, double margin);

  [[nodiscard]] const std::vector<double>& duals() const { return duals_; }
  /// Returns how many were new.
  std::size_t add_rivals(const Violations& rivals) { return columns_.add(rivals); }

  /// Whether the constraints were met, by duals of a sane size and within the budget.
  bool solve(Budget& budget);

 private:
  [[nodiscard]] bool is_rival(Column column) const { return column >= groups_; }
  [[nodiscard]] double slack(Column column) const;
  /// Returns whether the constraint held well enough before.
  bool project(Column column);
  /// Conjugate gradients on these multipliers. Returns true if a rival's reached zero on the way,
  /// which then leaves the face.
  bool ascend(std::vector<Column>& face, Budget& budget);

  Columns columns_;
  Column groups_;
  double margin_;
  std::vector<double> duals_;
  std::vector<double> multipliers_;
  double gained_ = 0;  ///< By the conjugate gradients: a lower bound on the least ½‖w‖².
  double most_gain_;
};

}  // namespace coterie::groups
