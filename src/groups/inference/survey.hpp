#pragma once

#include <array>
#include <optional>
#include <vector>

#include "groups/model/piece.hpp"

namespace coterie::groups {

/// What the whole of the counts says about each of its pieces.
struct Survey {
  static constexpr int kPlainTraits = 12;
  static constexpr int kChanceTraits = 8;  ///< These follow: see chance.hpp.
  static constexpr int kTraits = kPlainTraits + kChanceTraits;

  /// How busy a member is, as logarithms.
  struct Activity {
    float degree = 0;
    float strength = 0;  ///< Of the sum of its counts.
    float peak = 0;      ///< Of its greatest count.
    float share =
        0;  ///< Of its strength over √Σ strengths. By chance, a count is the product of two.
  };

  /// The counts are in units. Only pairs are surveyed; other orders get fixed traits. Weights
  /// that are not whole have no natural unit, so each is taken as one.
  explicit Survey(const Piece& whole);
  Survey() = default;

  /// The same survey for a selection of the rows, whose vertices have this origin.
  [[nodiscard]] Survey among(std::span<const Vertex> origin) const;

  Row rows = 0;
  std::vector<Activity> activity;
  /// The kind of data: whether groups repeat, how many pairs stand alone, how much groups overlap.
  std::array<float, kTraits> traits{};
};

/// Whether every count is a whole number.
[[nodiscard]] bool is_counted(const Piece& piece);

/// The row of a pair in either order, if it has one.
[[nodiscard]] std::optional<Row> row_of(const Subsets& pairs, Vertex a, Vertex b);

}  // namespace coterie::groups
