#pragma once

#include <cstdint>
#include <span>
#include <vector>

// Passes over one problem's correlations c with every group of the dictionary.

namespace coterie {

/// Writes ‖c_g‖² for each group.
void group_squares(std::span<const float> correlation, std::span<float> squares);

/// Σ (‖c_g‖ − λ)₊²
[[nodiscard]] float total_excess(std::span<const float> squares, float lambda);

struct Strongest {
  std::vector<std::uint32_t> groups;
  float largest = 0;  ///< Their greatest square.
};

/// About `count` groups with the largest squares above `floor`, which is not negative.
[[nodiscard]] Strongest strongest(std::span<const float> squares, float floor, std::size_t count);

}  // namespace coterie
