#pragma once

#include <span>
#include <vector>

#include "groups/inference/odds.hpp"
#include "groups/learning/adam.hpp"

namespace coterie::groups {

/// Known answers set against the wrong ones that the sampler would propose from them. Telling the
/// two apart by logistic regression estimates the prior without its normalising constant
/// (conditional noise-contrastive estimation; Ceylan & Gutmann 2018).
class Contrasts {
 public:
  /// With `hold_out`, the contrasts that involve some of the cliques are kept from the fit.
  explicit Contrasts(bool hold_out) : hold_out_(hold_out) {}

  /// Adds up to `moves` contrasts with the true groups of a piece.
  void add(const PairGraph& graph, std::span<const Group> truth, std::size_t moves,
           const Budget& budget, std::uint64_t seed);

  /// Improves the parameters of an OddsNetwork.
  void fit(std::span<float> parameters, const Schedule& schedule, Random& random,
           RunControl& control) const;
  [[nodiscard]] double held_out_loss(std::span<const float> parameters) const;

 private:
  struct Term {
    std::uint32_t clique = 0;
    Odds change{};  ///< In ψ.
  };
  struct Contrast {
    std::size_t first = 0;
    std::size_t terms = 0;
    float log_hastings = 0;
  };

  bool hold_out_;
  std::vector<Description> cliques_;
  std::vector<Term> terms_;
  std::vector<Contrast> contrasts_;
  std::vector<Contrast> held_out_;
};

}  // namespace coterie::groups
