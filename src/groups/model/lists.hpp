#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "core/blocks.hpp"

namespace coterie::groups {

template <class Item>
void sort_distinct(std::vector<Item>& items) {
  std::ranges::sort(items);
  items.erase(std::ranges::unique(items).begin(), items.end());
}

/// Many short lists of indices in one allocation.
class Lists {
 public:
  /// Builds `count` lists from produce(add), which is run twice and calls add(list, item).
  template <class Produce>
  static Lists gather(std::size_t count, Produce&& produce) {
    Lists lists;
    lists.first_.assign(count + 2, 0);
    produce([&](std::size_t list, std::uint32_t) { ++lists.first_[list + 2]; });
    std::partial_sum(lists.first_.begin(), lists.first_.end(), lists.first_.begin());
    lists.items_.resize(lists.first_.back());
    produce([&](std::size_t list, std::uint32_t item) {
      lists.items_[lists.first_[list + 1]++] = item;
    });
    lists.first_.pop_back();
    return lists;
  }

  /// Builds `count` lists in parallel from fill(list, items), which appends to the items.
  template <class Fill>
  static Lists generate(std::size_t count, const Fill& fill) {
    constexpr std::size_t kBlock = 2048;
    std::vector<Lists> blocks(1 + (count / kBlock));
    for_each_block(count, kBlock, [&](std::size_t begin, std::size_t end) {
      Lists& block = blocks[begin / kBlock];
      for (std::size_t list = begin; list < end; ++list) {
        fill(list, block.items_);
        block.first_.push_back(block.items_.size());
      }
    });
    for (std::size_t i = 1; i < blocks.size(); ++i) blocks[0].append(blocks[i]);
    return std::move(blocks[0]);
  }

  void append(const Lists& more) {
    for (std::size_t list = 0; list < more.size(); ++list) push_back(more[list]);
  }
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
