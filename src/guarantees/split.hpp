#pragma once

#include <span>
#include <vector>

#include "coterie/guarantees.hpp"
#include "linalg/matrix.hpp"

namespace coterie {

/// A regression divided by √p, which clears p from every formula, with its atoms parted by T.
struct Split {
  /// Throws InputError on a bad shape, value or support.
  Split(const GroupRegression& regression, std::span<const std::size_t> support);

  /// z − Ψ_T·β
  [[nodiscard]] std::vector<double> residual(std::span<const double> beta) const;
  /// max ‖Ψ_gᵀr‖₂ over the groups of `atoms`; 0 if there are none.
  [[nodiscard]] double largest_correlation(const Matrix<double>& atoms,
                                           std::span<const double> residual) const;

  std::size_t q;
  std::vector<double> target;
  Matrix<double> inside;  ///< An atom a row.
  Matrix<double> outside;
};

}  // namespace coterie
