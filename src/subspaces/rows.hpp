#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "coterie/points.hpp"

namespace coterie {

using RowIndex = std::uint32_t;
inline constexpr RowIndex kNoRow = std::numeric_limits<RowIndex>::max();

/// The caller's points, checked, with any fresh ones numbered after them.
class Rows {
 public:
  /// Throws InputError on a bad shape or a value that is not finite.
  explicit Rows(const Points& points);
  Rows(const Points& known, const Points& fresh);

  [[nodiscard]] std::size_t size() const { return first_.rows() + second_.rows(); }
  [[nodiscard]] std::size_t columns() const { return first_.columns; }

  /// Writes the row scaled to unit length, and returns the length that it had.
  double read(RowIndex row, std::span<double> unit) const;

 private:
  Points first_;
  Points second_;
};

/// For each row, the first row of which it is a multiple, itself included; kNoRow for zeros.
/// Multiples would explain each other perfectly, and so cut themselves off from their cluster.
[[nodiscard]] std::vector<RowIndex> find_originals(const Rows& rows);

}  // namespace coterie
