#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "coterie/cluster.hpp"

// The guarantees of Yuan & Li (2014) for one regression, minimise ‖z − Ψβ‖²/(2p) + λ Σ ‖β_g‖₂, and
// a set T of groups. They are evaluated in double precision. See docs/guarantees.md.

namespace coterie {

struct GroupRegression {
  std::vector<double> target;  ///< z, of length p.
  std::vector<double> atoms;   ///< The columns of Ψ one after another, q for each group.
  std::size_t q = 1;
  double lambda = 0.1;

  [[nodiscard]] std::size_t groups() const { return atoms.size() / (q * target.size()); }
};

/// The regression of one row under the additive or the linear model, without a ridge term.
/// Group g stands for row g. The atoms of the row itself, and of copies and multiples, are zeros.
[[nodiscard]] GroupRegression regression_of(const Points& points, std::size_t row,
                                            const ClusterOptions& options);

/// Proposition 1: solve on T alone, and see whether any other group would lower the objective.
struct SupportCertificate {
  bool holds = false;      ///< `correlation` + `slack` < λ, so every minimiser vanishes outside T.
  double correlation = 0;  ///< max ‖Ψ_gᵀr‖₂/p outside T, at the residual r of `beta`.
  double slack = 0;        ///< The most that solving exactly could add to `correlation`.
  std::vector<double> beta;  ///< The solution on T: q for each group, in T's order.
};

[[nodiscard]] SupportCertificate certify_support(const GroupRegression& regression,
                                                 std::span<const std::size_t> support);

/// Lemma 1, in which N(A) = max_g Σ_h ‖A_gh‖₂ over q × q blocks, and Σ = Ψ_TᵀΨ_T/p.
struct RecoveryCondition {
  bool holds = false;  ///< Σ is invertible, δ > 0 and λ > ν/δ: every minimiser vanishes outside T.
  double delta = 0;    ///< δ = 1 − N(Ψ_{Tᶜ}ᵀΨ_T(Ψ_TᵀΨ_T)⁻¹); −∞ if Σ is singular.
  double noise = 0;    ///< ν = max ‖Ψ_gᵀ(I − P)z‖₂/p outside T, where P projects onto Ψ_T.
  /// If the condition holds, max ‖β̂_g − β̄_g‖₂ is at most this; otherwise it is infinite.
  double error_bound = 0;
};

/// `reference` is β̄: q values for each group of T, in T's order. Left empty, it is the
/// least-squares fit on T.
[[nodiscard]] RecoveryCondition check_recovery(const GroupRegression& regression,
                                               std::span<const std::size_t> support,
                                               std::span<const double> reference = {});

}  // namespace coterie
