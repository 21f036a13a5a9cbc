#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "coterie/counts.hpp"

namespace coterie::io {

/// Numbers labels, which hold no zero byte, as they are first seen.
class LabelIndex {
 public:
  Member add(std::string_view label);
  /// Starts to fetch what `add` will need for these labels, so that the waits for memory overlap.
  void prefetch(std::span<const std::string_view> labels) const;
  [[nodiscard]] bool contains(std::string_view label) const;
  [[nodiscard]] std::string_view operator[](Member member) const {
    return {&letters_[starts_[member]], starts_[member + 1] - starts_[member] - 1};
  }
  [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }

  /// Gives labels that look the same (see appearance_of) one number in `members`: that of the plain
  /// spelling if it occurs, or else of the least. Returns how many spellings gave way.
  std::size_t join_look_alikes(std::span<Member> members) const;

  /// The labels that `members` uses, in natural order ("n2" before "n10"), with `members`
  /// renumbered to index them.
  [[nodiscard]] std::vector<std::string> renumber(std::span<Member> members) const;

 private:
  /// A short label is its own key, so that most look-ups touch one cache line.
  struct Slot {
    std::uint64_t key = 0;  ///< 0 while the slot is free.
    Member member = 0;
    std::uint32_t start = 0;  ///< Of the label, in `letters_`.
  };

  [[nodiscard]] std::size_t home_of(std::uint64_t key) const;
  [[nodiscard]] std::size_t find_slot(std::uint64_t key, std::string_view label) const;
  void grow();

  std::vector<Slot> slots_ = std::vector<Slot>(256);
  std::string letters_;  ///< The labels, each followed by a zero byte.
  std::vector<std::uint32_t> starts_ = {0};
};

}  // namespace coterie::io
