#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include "core/parallel.hpp"

namespace coterie {

/// A merge sort whose halves run in parallel. Being stable, it has only one possible result.
template <class Items, class Less>
void stable_sort_in_parallel(Items&& items, const Less& less) {
  constexpr std::size_t kShort = 16'384;
  const std::span all(items);
  if (all.size() <= kShort) {
    std::ranges::stable_sort(all, less);
    return;
  }
  const std::size_t half = all.size() / 2;
  run_both([&] { stable_sort_in_parallel(all.first(half), less); },
           [&] { stable_sort_in_parallel(all.subspan(half), less); });
  std::ranges::inplace_merge(all, all.begin() + half, less);
}

}  // namespace coterie
