#pragma once

#include <span>
#include <vector>

#include "core/run_control.hpp"
#include "linalg/matrix.hpp"

namespace coterie {

/// A soft subspace for each cluster. The misfit of a unit vector z to m members M is that of a
/// ridge regression, min ‖z − Mᵀc‖² + εm‖c‖², which is εm·zᵀ(MᵀM + εmI)⁻¹z.
class Subspaces {
 public:
  /// Rows with a negative label belong to none.
  Subspaces(const Matrix<float>& points, std::span<const int> labels, const RunControl& control);

  /// Moves each point that fits another cluster far better than its own. With `members`, these are
  /// the fitted points: each is left out of its own cluster's fit, and no cluster is emptied.
  /// Returns the number moved.
  std::size_t reassign(const Matrix<float>& points, std::span<int> labels, bool members) const;

 private:
  const RunControl& control_;
  std::vector<Matrix<float>> bases_;  // B, such that the misfit is 1 − ‖Bz‖²
  std::vector<std::size_t> sizes_;
};

/// Fits subspaces and reassigns, a few times over. The graph sees only a point's neighbours, so it
/// errs where subspaces meet; a fit to the whole cluster does not.
void refit(const Matrix<float>& points, std::span<int> labels, const RunControl& control);

}  // namespace coterie
