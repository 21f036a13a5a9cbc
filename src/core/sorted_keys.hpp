#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace coterie {

/// Eight bytes of a key. Keys compare word by word, and a shorter one is padded with zeros.
struct Word {
  std::uint64_t bits = 0;
  bool more = false;  ///< Whether the key goes on.
};

/// Word `depth` of text without a zero byte.
[[nodiscard]] inline Word word_of(std::string_view text, std::size_t depth) {
  Word word{.more = text.size() > 8 * (depth + 1)};
  for (std::size_t i = 8 * depth; i < 8 * (depth + 1); ++i) {
    word.bits = word.bits << 8U | (i < text.size() ? static_cast<unsigned char>(text[i]) : 0U);
  }
  return word;
}

/// Word `depth` of ascending numbers.
[[nodiscard]] inline Word word_of(std::span<const std::uint32_t> numbers, std::size_t depth) {
  const auto at = [&](std::size_t i) { return std::uint64_t{i < numbers.size() ? numbers[i] : 0}; };
  return {.bits = at(2 * depth) << 32U | at(2 * depth + 1), .more = numbers.size() > 2 * depth + 2};
}

/// The distinct keys of several lists, in ascending order, each with the entries that have it.
/// It is a parallel radix sort, which fetches a later word only where the earlier ones tie.
class SortedKeys {
 public:
  /// Without initial values, so that the threads which fill a vast array also fault it in.
  struct Entry {
    std::uint64_t bits;
    std::uint32_t index;
    std::uint16_t list;
    bool more;
    bool repeats;  ///< The key is that of the entry before.
  };

  /// `size(list)` gives the number of its keys, and `word(list, index, depth)` a word of one.
  template <class Lists, class Size, class GetWord>
  SortedKeys(const Lists& lists, const Size& size, const GetWord& word) {
    std::vector<std::size_t> sizes;
    sizes.reserve(std::size(lists));
    for (const auto& list : lists) sizes.push_back(std::invoke(size, list));
    sort(sizes, [&](std::span<Entry> entries, std::size_t depth) {
      for (Entry& entry : entries) {
        const Word next = word(lists[entry.list], entry.index, depth);
        entry.bits = next.bits;
        entry.more = next.more;
      }
    });
  }

  [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }
  /// The entries that share a key, in the order of the lists.
  [[nodiscard]] std::span<const Entry> operator[](std::size_t rank) const {
    return {entries_.get() + starts_[rank], entries_.get() + starts_[rank + 1]};
  }

  using Fetch = std::function<void(std::span<Entry>, std::size_t)>;

 private:
  void sort(std::span<const std::size_t> sizes, const Fetch& fetch);

  std::unique_ptr<Entry[]> entries_;
  std::vector<std::uint32_t> starts_;
};

}  // namespace coterie
