#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "io/labels/unite_labels.hpp"

namespace coterie::io {

/// The rows of one part of a file, in its order.
struct RowList : LabelledMembers {
  std::vector<double> weights;  ///< One a row, or none.
  std::vector<std::uint32_t> positions;

  [[nodiscard]] std::size_t size() const { return positions.size(); }
};

/// Where rows come from, in the words of a message.
struct RowSource {
  std::string_view name;
  std::string_view place;  ///< What their positions count, such as "line".

  /// Throws InputError.
  [[noreturn]] void fail(std::size_t position, std::string_view cause) const;
};

template <class Members>
[[nodiscard]] bool has_repeat(const Members& members) {
  for (std::size_t i = 1; i < members.size(); ++i) {
    for (std::size_t k = 0; k < i; ++k) {
      if (members[i] == members[k]) return true;
    }
  }
  return false;
}

}  // namespace coterie::io
