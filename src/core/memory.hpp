#pragma once

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <vector>

namespace coterie {

/// Has the system back fresh memory with pages now: huge ones, and on all threads. Left to the one
/// thread that first writes a large array, the page faults cost ten times the writing.
void map_pages(void* memory, std::size_t bytes);

/// `reserve` for a vector that may grow to many megabytes.
template <class Item>
void reserve_pages(std::vector<Item>& items, std::size_t size) {
  if (size <= items.capacity()) return;
  std::vector<Item> larger;
  larger.reserve(std::max(size, 2 * items.size()));
  map_pages(larger.data(), size * sizeof(Item));
  larger.assign(std::move_iterator(items.begin()), std::move_iterator(items.end()));
  items.swap(larger);
}

/// Likewise `resize`.
template <class Item>
void enlarge(std::vector<Item>& items, std::size_t size, const Item& value = Item()) {
  reserve_pages(items, size);
  items.resize(size, value);
}

/// Likewise the constructor.
template <class Item>
[[nodiscard]] std::vector<Item> filled(std::size_t size, const Item& value = Item()) {
  std::vector<Item> items;
  enlarge(items, size, value);
  return items;
}

}  // namespace coterie
