#pragma once

#include <algorithm>
#include <cmath>

namespace coterie {

/// The sums that give the primal and dual values at β, with residual r = z − Ψβ and correlations
/// c = Ψᵀr. A group outside the support matters only when ‖c_g‖ > λ.
struct Duality {
  double lambda = 0;
  double ridge = 0;   ///< μ
  double energy = 0;  ///< ‖z‖²
  double fit = 0;     ///< βᵀΨᵀz
  double slope = 0;   ///< βᵀc
  double length = 0;  ///< Σ ‖β_g‖
  double square = 0;  ///< ‖β‖²
  double worst = 0;   ///< max ‖c_g − μβ_g‖
  double excess = 0;  ///< Σ (‖c_g‖ − λ)₊²

  void add_correlation(double plain, double ridged) {
    const double over = std::max(plain - lambda, 0.0);
    excess += over * over;
    worst = std::max(worst, ridged);
  }

  [[nodiscard]] double primal() const { return (0.5 * misfit()) + (lambda * length); }

  /// The better of two lower bounds: the lasso's, with the ridge term as extra rows and the
  /// residual scaled until it is feasible, and the elastic net's, for which r is always feasible.
  [[nodiscard]] double dual() const {
    const double along = energy - fit;  // zᵀr
    const double step = worst > lambda ? lambda / worst : 1.0;
    const double scaled = (step * along) - (0.5 * step * step * misfit());
    if (ridge == 0) return scaled;
    return std::max(scaled, (0.5 * (along + slope)) - (0.5 * excess / ridge));
  }

  [[nodiscard]] double gap() const {
    return primal() > 0 ? std::max(1 - (dual() / primal()), 0.0) : 0.0;
  }

 private:
  /// ‖r‖² + μ‖β‖²
  [[nodiscard]] double misfit() const { return energy - fit - slope + (ridge * square); }
};

}  // namespace coterie
