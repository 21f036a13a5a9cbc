#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

// What features are made with.
namespace coterie::groups {

struct Spread {
  float least = std::numeric_limits<float>::infinity();
  float most = -std::numeric_limits<float>::infinity();
  float sum = 0;
  float number = 0;

  void add(float value) {
    least = std::min(least, value);
    most = std::max(most, value);
    sum += value;
    ++number;
  }
  [[nodiscard]] float mean() const { return sum / std::max(number, 1.0F); }
};

[[nodiscard]] inline float flag(bool value) { return value ? 1 : 0; }

/// Levels off, so that data far larger than any seen in fitting does not throw a network.
[[nodiscard]] inline float soft(float logarithm) {
  return logarithm / (1 + (std::abs(logarithm) / 6));
}

}  // namespace coterie::groups
