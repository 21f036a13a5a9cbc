#include "lasso/screening.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "lasso/group_lasso.hpp"
#include "lasso/working_set.hpp"
#include "linalg/select.hpp"
#include "linalg/vectors.hpp"

namespace coterie {
namespace {

template <std::size_t Q = kMaxGroupSize>
void sum_squares(std::span<const float> values, std::span<float> squares) {
  if (values.size() == Q * squares.size()) {
    for (std::size_t g = 0; g < squares.size(); ++g) {
      float sum = 0;
      for (std::size_t k = 0; k < Q; ++k) sum += values[(g * Q) + k] * values[(g * Q) + k];
      squares[g] = sum;
    }
  } else if constexpr (Q > 1) {
    sum_squares<Q - 1>(values, squares);
  }
}

/// Each of `maxima` becomes the greatest of the squares whose index it shares, modulo their number.
COTERIE_VECTORISED void fold_maxima(std::span<const float> squares, std::span<float> maxima) {
  for (std::size_t first = 0; first < squares.size(); first += maxima.size()) {
    const std::size_t size = std::min(maxima.size(), squares.size() - first);
#pragma omp simd
    for (std::size_t i = 0; i < size; ++i) {
      maxima[i] = squares[first + i] > maxima[i] ? squares[first + i] : maxima[i];
    }
  }
}

}  // namespace

COTERIE_VECTORISED void group_squares(std::span<const float> correlation,
                                      std::span<float> squares) {
  sum_squares(correlation, squares);
}

COTERIE_VECTORISED float total_excess(std::span<const float> squares, float lambda) {
  const std::size_t size = squares.size();
  float sum = 0;
#pragma omp simd reduction(+ : sum)
  for (std::size_t g = 0; g < size; ++g) {
    const float over = std::sqrt(squares[g]) - lambda;
    sum += over > 0 ? over * over : 0;
  }
  return sum;
}

Strongest strongest(std::span<const float> squares, float floor, std::size_t count) {
  // The largest squares all lie in the `count` residue classes with the greatest maxima.
  constexpr std::size_t kClassSize = 32;
  const std::size_t least = std::max(squares.size() / kClassSize, 2 * count);
  std::vector<float> maxima((least + kLanes - 1) / kLanes * kLanes);
  fold_maxima(squares, maxima);
  floor = level_under_largest(maxima, floor, count);

  Strongest found;
  std::vector<float> values;
  values.reserve(2 * count);
  found.groups.reserve(2 * count);
  for (std::uint32_t first = 0; first < maxima.size(); ++first) {
    if (maxima[first] <= floor) continue;
    found.largest = std::max(found.largest, maxima[first]);
    for (std::uint32_t g = first; g < squares.size(); g += maxima.size()) {
      if (squares[g] <= floor) continue;
      found.groups.push_back(g);
      values.push_back(squares[g]);
    }
  }
  floor = level_under_largest(values, floor, count);
  std::erase_if(found.groups, [&](std::uint32_t g) { return squares[g] <= floor; });
  if (found.groups.size() > 2 * count) {
    std::ranges::stable_sort(found.groups, std::greater(), [&](auto g) { return squares[g]; });
    found.groups.resize(count);
  }
  return found;
}

}  // namespace coterie
