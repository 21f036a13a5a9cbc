#pragma once

#include <span>

namespace coterie::groups {

/// How the weights were measured, judged from their values alone.
struct Units {
  /// The weights are solved in multiples of this, so the answer does not depend on their scale.
  double unit = 1;
  /// Every weight is a whole number of units: they are counts, perhaps rescaled.
  bool whole = false;
  /// The weights were cut to a few digits when they were written down.
  bool rounded = false;
  /// The share of a weight that may be error; if rounded, of the power of ten that it starts with.
  double precision = 0;
};

/// `weights` are finite and positive.
[[nodiscard]] Units infer_units(std::span<const double> weights);

}  // namespace coterie::groups
