#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace coterie::io {

struct SortItem {
  std::uint64_t word = 0;
  std::uint32_t index = 0;
};

/// Sorts by `word` in linear time. Items with equal words must come with ascending `index`, and
/// keep that order.
void radix_sort(std::span<SortItem> items);

/// Sorts items by keys of up to `words` words, the most significant first, where `word(index, i)`
/// gives word i. A later word is fetched only to part items that tie on the earlier ones.
template <class Word>
void sort_by_words(std::vector<SortItem>& items, std::size_t words, const Word& word) {
  struct Tie {
    std::span<SortItem> items;
    std::size_t depth;
  };
  for (std::vector<Tie> ties = {{items, 0}}; !ties.empty();) {
    const auto [tied, depth] = ties.back();
    ties.pop_back();
    for (SortItem& item : tied) item.word = word(item.index, depth);
    radix_sort(tied);
    if (depth + 1 >= words) continue;
    for (std::size_t begin = 0, end = 0; begin < tied.size(); begin = end) {
      while (end < tied.size() && tied[end].word == tied[begin].word) ++end;
      if (end - begin > 1) ties.push_back({tied.subspan(begin, end - begin), depth + 1});
    }
  }
}

}  // namespace coterie::io
