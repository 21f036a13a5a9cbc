#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

#include "core/memory.hpp"

namespace coterie::groups {

/// A hash of a set. Two of a million sets share one with probability 3e-8.
using Key = std::uint64_t;

/// Maps keys to indices by open addressing. The sampler spends most of its time in `find`.
class KeyTable {
 public:
  static constexpr std::uint32_t kAbsent = std::numeric_limits<std::uint32_t>::max();

  explicit KeyTable(std::size_t expected = 0)
      : slots_(filled<Slot>(std::bit_ceil((3 * expected) + 8))) {}

  [[nodiscard]] std::uint32_t find(Key key) const { return slots_[place(key)].index; }

  /// `key` must be absent.
  void insert(Key key, std::uint32_t index) {
    if (2 * ++size_ > slots_.size()) {
      for (const Slot& slot : std::exchange(slots_, filled<Slot>(2 * slots_.size()))) {
        if (slot.index != kAbsent) slots_[place(slot.key)] = slot;
      }
    }
    slots_[place(key)] = {.key = key, .index = index};
  }

 private:
  struct Slot {
    Key key = 0;
    std::uint32_t index = kAbsent;
  };

  [[nodiscard]] std::size_t place(Key key) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t at = key & mask;
    while (slots_[at].key != key && slots_[at].index != kAbsent) at = (at + 1) & mask;
    return at;
  }

  std::vector<Slot> slots_;
  std::size_t size_ = 0;
};

}  // namespace coterie::groups
