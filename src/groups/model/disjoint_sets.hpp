#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

#include "core/memory.hpp"

namespace coterie::groups {

/// Union–find in which each set is named by its least element. Threads may unite at once: a parent
/// only ever gets smaller, so a stale one is still an ancestor.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t size = 0) { grow(size); }

  /// Adds elements, each a set of its own, until there are `size`.
  void grow(std::size_t size) {
    const std::uint32_t known = parents_.size();
    enlarge(parents_, size);
    std::iota(parents_.begin() + known, parents_.end(), known);
  }

  std::uint32_t find(std::uint32_t item) {
    for (std::uint32_t above = parent(item); above != item; above = parent(item)) {
      const std::uint32_t next = parent(above);
      if (next != above) adopt(item, next);
      item = next;
    }
    return item;
  }

  void unite(std::uint32_t a, std::uint32_t b) {
    while (parent(a) != parent(b)) {
      a = find(a);
      b = find(b);
      if (a > b) std::swap(a, b);
      if (a == b || link(b).compare_exchange_weak(b, a, std::memory_order_relaxed)) return;
    }
  }

 private:
  std::atomic_ref<std::uint32_t> link(std::uint32_t item) {
    return std::atomic_ref(parents_[item]);
  }
  std::uint32_t parent(std::uint32_t item) { return link(item).load(std::memory_order_relaxed); }
  void adopt(std::uint32_t item, std::uint32_t parent) {
    link(item).store(parent, std::memory_order_relaxed);
  }

  std::vector<std::uint32_t> parents_;
};

}  // namespace coterie::groups
