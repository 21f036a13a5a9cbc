#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "groups/pricing/region.hpp"

namespace coterie::groups {

/// A linear function above the dual sum of every clique among some vertices, for pairs.
///
/// With x ∈ {0, 1}ⁿ marking the clique, each pair's term has a family of linear roofs:
///
///     u ≥ 0:  u·x_v·x_w ≤ θ·x_v + (u − θ)·x_w,   0 ≤ θ ≤ u
///     u < 0:  u·x_v·x_w ≤ θ·(1 − x_v − x_w),     0 ≤ θ ≤ −u   (an absent pair has u = −∞)
///
/// Any θ is valid. Those that bring the slopes nearest to the cost of a member give the best bound
/// (roof duality), which is exact on a clique of non-negative duals, however large.
class Roof {
 public:
  /// Forgets the θ kept so far.
  void reset(const Region& region);

  /// Sets the roof over the vertices, where joining brings `gains` beside the pairs. Returns the
  /// work done, as does `lower`.
  Work start(std::span<const Local> vertices, std::span<const double> gains);
  /// Improves θ, given that a member costs about `member_cost`.
  Work lower(double member_cost);
  /// Keeps θ for the next start. The vertices are those of the last.
  void finish(std::span<const Local> vertices);

  [[nodiscard]] double intercept() const { return intercept_; }
  /// For each vertex given to `start`.
  [[nodiscard]] std::span<const double> slopes() const { return slopes_; }

 private:
  struct Term {
    double dual = 0;
    double theta = 0;
  };
  struct Pair {
    std::uint32_t v = 0;
    std::uint32_t w = 0;
    Term term;
  };
  Term& term(Local v, Local w) { return terms_[(std::size_t{v} * size_) + w]; }

  Local size_ = 0;
  std::vector<Term> terms_;
  std::vector<Pair> attracting_;
  std::vector<Pair> repelling_;
  std::vector<double> slopes_;
  double intercept_ = 0;
};

}  // namespace coterie::groups
