#pragma once

#include <array>

#include "groups/model/subsets.hpp"
#include "groups/model/work.hpp"

namespace coterie::groups {

/// The work that a piece of this many rows gets by default, if it stands alone.
[[nodiscard]] Work default_work(Row rows);

/// The work for each of many pieces. Thousands of small hard ones must not each spend what a lone
/// one may, so a piece shares with those of its size or more. Smaller ones take nothing from it.
struct Allowance {
  Allowance() = default;
  explicit Allowance(const Lists& pieces);

  [[nodiscard]] Work of(Row rows) const;

  std::array<Row, 32> rows_from{};  ///< By k: the rows in pieces of 2^k rows or more.
};

}  // namespace coterie::groups
