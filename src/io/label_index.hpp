#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "coterie/counts.hpp"

namespace coterie::io {

/// Numbers labels as they are first seen.
class LabelIndex {
 public:
  Member add(std::string_view label);
  [[nodiscard]] bool contains(std::string_view label) const;
  [[nodiscard]] std::string_view operator[](Member member) const {
    return {&letters_[starts_[member]], starts_[member + 1] - starts_[member]};
  }
  [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }

  /// The labels that `members` uses, in natural order ("n2" before "n10"), with `members`
  /// renumbered to index them.
  [[nodiscard]] std::vector<std::string> renumber(std::span<Member> members) const;

 private:
  /// A short label is its own key, so that most look-ups touch one cache line.
  struct Slot {
    std::uint64_t key = 0;  ///< 0 while the slot is free.
    Member member = 0;
  };

  [[nodiscard]] std::size_t find_slot(std::uint64_t key, std::string_view label) const;
  void grow();

  std::vector<Slot> slots_ = std::vector<Slot>(256);
  std::string letters_;
  std::vector<std::size_t> starts_ = {0};
};

}  // namespace coterie::io
