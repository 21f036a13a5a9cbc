#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace coterie::groups {

/// Union–find in which each set is named by its least element. Threads may unite at once: a parent
/// only ever gets smaller, so a stale one is still an ancestor.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t size) : parents_(size) {
    for (std::uint32_t item = 0; item < size; ++item) adopt(item, item);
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
      if (a == b || parents_[b].compare_exchange_weak(b, a, std::memory_order_relaxed)) return;
    }
  }

 private:
  [[nodiscard]] std::uint32_t parent(std::uint32_t item) const {
    return parents_[item].load(std::memory_order_relaxed);
  }
  void adopt(std::uint32_t item, std::uint32_t parent) {
    parents_[item].store(parent, std::memory_order_relaxed);
  }

  std::vector<std::atomic<std::uint32_t>> parents_;
};

}  // namespace coterie::groups
