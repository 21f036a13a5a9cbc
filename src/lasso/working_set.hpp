#pragma once

#include <cstdint>
#include <vector>

#include "core/run_control.hpp"
#include "lasso/duality.hpp"
#include "linalg/matrix.hpp"

namespace coterie {

/// Rows of a working set's Gram matrix are padded with zeros to a multiple of this.
inline constexpr std::size_t kLanes = 16;

/// One group lasso, restricted to the few groups that are in play.
struct WorkingSet {
  std::size_t q = 1;
  float lambda = 0;
  float ridge = 0;    ///< μ
  double energy = 0;  ///< ‖z‖²
  std::vector<std::uint32_t> groups;
  // q entries for each group:
  std::vector<float> beta;
  std::vector<float> target;       ///< Ψᵀz
  std::vector<float> correlation;  ///< Ψᵀ(z − Ψβ)
  Matrix<float> gram;              ///< ΨᵀΨ

  /// The primal and dual values of the restricted problem.
  [[nodiscard]] Duality duality() const;

  /// Improves β by block coordinate descent with Anderson extrapolation (Bertrand & Massias 2021),
  /// until the restricted problem's relative gap is at most `gap` or a budget of sweeps is spent.
  void descend(double gap, const RunControl& control);

  /// Forgets the groups with β_g = 0, and the Gram matrix too if it is large.
  void prune();
};

}  // namespace coterie
