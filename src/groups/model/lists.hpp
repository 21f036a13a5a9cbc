#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "core/memory.hpp"
#include "core/parallel.hpp"

namespace coterie::groups {

template <class Item>
void sort_distinct(std::vector<Item>& items) {
  std::ranges::sort(items);
  items.erase(std::ranges::unique(items).begin(), items.end());
}

template <class Item>
void append(std::vector<Item>& items, std::vector<Item> more) {
  if (items.capacity() == 0) return items.swap(more);
  items.insert(items.end(), std::move_iterator(more.begin()), std::move_iterator(more.end()));
}

/// Many short lists of indices in one allocation.
class Lists {
 public:
  /// Builds `count` lists from produce(add), which is run twice and calls add(list, item).
  template <class Produce>
  static Lists gather(std::size_t count, Produce&& produce) {
    Lists lists;
    enlarge(lists.first_, count + 2);
    produce([&](std::size_t list, std::uint32_t) { ++lists.first_[list + 2]; });
    std::partial_sum(lists.first_.begin(), lists.first_.end(), lists.first_.begin());
    enlarge(lists.items_, lists.first_.back());
    produce([&](std::size_t list, std::uint32_t item) {
      lists.items_[lists.first_[list + 1]++] = item;
    });
    lists.first_.pop_back();
    return lists;
  }

  /// Builds `count` lists in parallel from fill(list, items), which appends to the items.
  template <class Fill>
  static Lists generate(std::size_t count, const Fill& fill) {
    Lists lists;
    lists.extend(count, fill);
    return lists;
  }

  /// Adds `count` lists likewise.
  template <class Fill>
  void extend(std::size_t count, const Fill& fill) {
    constexpr std::size_t kBlock = 512;
    const auto add = [&](Lists& lists, std::size_t begin, std::size_t end) {
      for (std::size_t list = begin; list < end; ++list) {
        fill(list, lists.items_);
        lists.first_.push_back(lists.items_.size());
      }
    };
    if (count <= kBlock) return add(*this, 0, count);
    std::vector<Lists> blocks(1 + (count / kBlock));
    for_each_block(count, kBlock, [&](std::size_t begin, std::size_t end) {
      add(blocks[begin / kBlock], begin, end);
    });
    append(blocks);
  }

  /// Adds the lists of each of the parts.
  void append(std::span<const Lists> parts);
  void push_back(std::span<const std::uint32_t> list) {
    items_.insert(items_.end(), list.begin(), list.end());
    first_.push_back(items_.size());
  }

  [[nodiscard]] std::size_t size() const { return first_.size() - 1; }
  [[nodiscard]] std::size_t items() const { return items_.size(); }
  [[nodiscard]] std::span<const std::uint32_t> operator[](std::size_t list) const {
    return {items_.data() + first_[list], items_.data() + first_[list + 1]};
  }

 private:
  std::vector<std::size_t> first_{0};
  std::vector<std::uint32_t> items_;
};

}  // namespace coterie::groups
