#include "linalg/select.hpp"

#include <cstdint>

#include "linalg/vectors.hpp"

namespace coterie {

COTERIE_VECTORISED float level_under_largest(std::span<const float> values, float floor,
                                             std::size_t count) {
  const std::size_t size = values.size();
  const auto above = [&](float level) {
    std::uint32_t sum = 0;
#pragma omp simd reduction(+ : sum)
    for (std::size_t i = 0; i < size; ++i) sum += values[i] > level ? 1 : 0;
    return sum;
  };
  float ceiling = floor;
#pragma omp simd reduction(max : ceiling)
  for (std::size_t i = 0; i < size; ++i) ceiling = values[i] > ceiling ? values[i] : ceiling;
  for (std::size_t kept = above(floor); kept > count + (count / 8);) {
    const float middle = (floor + ceiling) / 2;
    if (middle <= floor || middle >= ceiling) break;
    if (const std::size_t left = above(middle); left >= count) {
      floor = middle;
      kept = left;
    } else {
      ceiling = middle;
    }
  }
  return floor;
}

}  // namespace coterie
