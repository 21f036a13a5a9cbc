#pragma once

#include <cmath>

#include "groups/inference/features.hpp"
#include "groups/inference/network.hpp"

namespace coterie::groups {

/// The prior. Among the answers y that give the counts, log P(y) = Σ_τ θ_τ·ψ(y_τ) + constant,
/// where the network makes θ_τ from the description of τ.
using OddsNetwork = Network<kFeatures, 48, 16, 4>;
using Odds = OddsNetwork::Output;

/// ψ: whether a group met, whether it met again, and a gamma law for how often.
[[nodiscard]] inline Odds weight_terms(double weight, double capacity) {
  if (weight == 0) return {};
  if (weight == 1) return {1, 0, 0, 0};
  return {1, 1, std::log(static_cast<float>(weight)), static_cast<float>((weight - 1) / capacity)};
}

}  // namespace coterie::groups
