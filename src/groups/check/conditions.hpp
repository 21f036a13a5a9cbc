#pragma once

#include <optional>
#include <vector>

#include "groups/check/support.hpp"

// Both need independent groups.

namespace coterie::groups {

struct Irrepresentability {
  double value = 0;
  std::vector<Vertex> rival;  ///< Empty if every clique is a group.
  bool complete = true;       ///< If not, the constant may be larger.
  double stability = 0;       ///< ‖A_T (A_Tᵀ A_T)⁻¹‖₁, the largest absolute column sum.
};

/// The largest ‖(A_Tᵀ A_T)⁻¹ A_Tᵀ a_τ‖₁ over the cliques τ outside T. Values up to `known` are
/// not sought, so a result that is no greater says only that the constant is not either.
[[nodiscard]] Irrepresentability irrepresentability(const Support& support, double known,
                                                    Budget budget);

/// Whether duals were found on which every group is tight and every other clique strictly slack,
/// which by Theorem 1 makes the groups the only optimum.
[[nodiscard]] bool certify(const Support& support, Budget budget);

}  // namespace coterie::groups
