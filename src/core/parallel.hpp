#pragma once

#include <cstddef>
#include <numeric>
#include <vector>

#include "core/blocks.hpp"

namespace coterie {

/// Calls `body(index)` in parallel for each index below `count`, `block` to a task.
template <class Body>
void for_each_index(std::size_t count, std::size_t block, const Body& body) {
  const auto run = [&](std::size_t begin, std::size_t end) {
    for (std::size_t index = begin; index < end; ++index) body(index);
  };
  count <= block ? run(0, count) : for_each_block(count, block, run);
}

/// Σ term(index), added up by blocks, so that rounding does not depend on the threads.
template <class Term>
[[nodiscard]] double sum_in_parallel(std::size_t count, std::size_t block, const Term& term) {
  const auto add = [&](std::size_t begin, std::size_t end) {
    double sum = 0;
    for (std::size_t index = begin; index < end; ++index) sum += term(index);
    return sum;
  };
  if (count <= block) return add(0, count);
  std::vector<double> sums(1 + (count / block));
  for_each_block(count, block, [&](std::size_t begin, std::size_t end) {
    sums[begin / block] = add(begin, end);
  });
  return std::accumulate(sums.begin(), sums.end(), 0.0);
}

/// Calls the two at once.
template <class First, class Second>
void run_both(const First& first, const Second& second) {
  for_each_index(2, 1, [&](std::size_t which) { which == 0 ? first() : second(); });
}

}  // namespace coterie
