#include "io/radix_sort.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace coterie::io {

void radix_sort(std::span<SortItem> items) {
  constexpr unsigned kDigitBits = 10;
  constexpr std::uint64_t kDigitMask = (1U << kDigitBits) - 1;
  if (items.size() < 256) {
    std::ranges::sort(items, [](const SortItem& a, const SortItem& b) {
      return a.word != b.word ? a.word < b.word : a.index < b.index;
    });
    return;
  }
  std::uint64_t varying = 0;
  for (const SortItem& item : items) varying |= item.word ^ items[0].word;

  std::vector<SortItem> spare(items.size());
  std::span<SortItem> from = items;
  std::span<SortItem> to = spare;
  // From the least significant digit up, passing over the bits that all items share.
  for (; varying != 0; std::swap(from, to)) {
    const auto shift = static_cast<unsigned>(std::countr_zero(varying));
    varying &= ~(kDigitMask << shift);
    std::array<std::uint32_t, kDigitMask + 1> next{};
    for (const SortItem& item : from) ++next[item.word >> shift & kDigitMask];
    for (std::uint32_t total = 0; std::uint32_t& count : next)
      count = std::exchange(total, total + count);
    for (const SortItem& item : from) to[next[item.word >> shift & kDigitMask]++] = item;
  }
  if (from.data() != items.data()) std::ranges::copy(from, items.begin());
}

}  // namespace coterie::io
