#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "core/run_control.hpp"
#include "linalg/matrix.hpp"

// Many problems on one dictionary Ψ, whose atoms come in groups of q. For each target z,
//
//     minimise  ½‖z − Σ Ψ_g β_g‖² + λ Σ ‖β_g‖₂ + ½μ‖β‖².

namespace coterie {

inline constexpr std::uint32_t kNoGroup = std::numeric_limits<std::uint32_t>::max();
inline constexpr std::size_t kMaxGroupSize = 8;
/// Problems are solved in batches of this many, which do not affect each other.
inline constexpr std::size_t kLassoBatch = 128;

struct Dictionary {
  Matrix<float> atoms;  ///< One a row; group g holds rows gq to gq + q − 1.
  std::size_t q = 1;

  [[nodiscard]] std::size_t groups() const { return atoms.rows() / q; }
  [[nodiscard]] View<const float> group(std::size_t g) const {
    return atoms.view().slice(g * q, q);
  }
};

enum class Screening : std::uint8_t { automatic, shared_gram, batched };

struct LassoOptions {
  double lambda = 0.1;
  bool relative = true;  ///< λ is `lambda` times the least λ at which the target's β is zero.
  double ridge = 0;      ///< μ/λ.
  double gap = 1e-2;     ///< A problem is solved once primal − dual ≤ gap·primal.
  int max_rounds = 60;   ///< Checks against every group, for each problem.
  Screening screening = Screening::automatic;
};

/// One target's answer.
struct Code {
  std::vector<std::uint32_t> groups;  ///< Those with β_g ≠ 0.
  std::vector<float> beta;            ///< q for each of them.
  double lambda = 0;
  double objective = 0;
  double gap = 1;  ///< (primal − dual) / primal, with the dual feasible for every group.
};

/// Solves one problem for each row of `targets`, in which group `excluded[row]` may not be used.
/// After a stop, problems keep their last answer and its gap.
[[nodiscard]] std::vector<Code> solve_group_lassos(const Dictionary& dictionary,
                                                   const Matrix<float>& targets,
                                                   std::span<const std::uint32_t> excluded,
                                                   const LassoOptions& options,
                                                   RunControl& control);

/// Its two steps: whether to compute ΨᵀΨ, and the rest, given that or an empty matrix.
[[nodiscard]] bool uses_shared_gram(const Dictionary& dictionary, std::size_t problems,
                                    const LassoOptions& options);
[[nodiscard]] std::vector<Code> solve_group_lassos(
    const Dictionary& dictionary, const Matrix<float>& shared_gram, const Matrix<float>& targets,
    std::span<const std::uint32_t> excluded, const LassoOptions& options, RunControl& control);

}  // namespace coterie
