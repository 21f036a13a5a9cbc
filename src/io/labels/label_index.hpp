#pragma once

#include <cstdint>
#include <optional>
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
  /// Appends the number of each label. It is quicker than one by one, as waits for memory overlap.
  void add(std::span<const std::string_view> labels, std::vector<Member>& numbers);
  [[nodiscard]] std::optional<Member> find(std::string_view label) const;
  [[nodiscard]] std::string_view operator[](Member member) const {
    return {&letters_[starts_[member]], starts_[member + 1] - starts_[member] - 1};
  }
  [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }

 private:
  /// A short label is its own key, so that most look-ups touch one cache line.
  struct Slot {
    std::uint64_t key = 0;  ///< 0 while the slot is free.
    Member member = 0;
    std::uint32_t start = 0;  ///< Of the label, in `letters_`.
  };

  [[nodiscard]] std::size_t home_of(std::uint64_t key) const;
  [[nodiscard]] std::size_t find_slot(std::uint64_t key, std::string_view label) const;
  Member add(std::uint64_t key, std::string_view label);
  void grow();

  std::vector<Slot> slots_ = std::vector<Slot>(256);
  std::string letters_;  ///< The labels, each followed by a zero byte.
  std::vector<std::uint32_t> starts_ = {0};
};

}  // namespace coterie::io
