#pragma once

#include <cmath>
#include <span>
#include <vector>

#include "groups/pursuit/columns.hpp"

namespace coterie::groups {

/// The weights, heaviest first, cut down so that no hard row is exceeded. Those that would only
/// make up rounding error are dropped.
[[nodiscard]] std::vector<double> fit(const Program& program, const Columns& columns,
                                      std::span<const double> weights);

/// Likewise for the whole parts of the weights. The largest fractions are then rounded up where
/// they fit, until `share` of the sum of all fractions has been tried.
[[nodiscard]] std::vector<double> fit_whole(const Program& program, const Columns& columns,
                                            std::span<const double> weights, double share);

/// For counts that are not whole: raises each column that nearly fills a row until it does, so that
/// its weight is a sum and difference of counts. Then those less near follow, until `share` of the
/// other weight has been used.
[[nodiscard]] std::vector<double> fit_saturated(const Program& program, const Columns& columns,
                                                std::span<const double> weights, double share);

inline constexpr double kWholeTolerance = 1e-6;

[[nodiscard]] inline bool is_whole(double weight) {
  return std::abs(weight - std::round(weight)) < kWholeTolerance;
}

}  // namespace coterie::groups
