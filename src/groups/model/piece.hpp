#pragma once

#include <span>
#include <vector>

#include "coterie/counts.hpp"
#include "groups/model/lists.hpp"
#include "groups/model/subsets.hpp"

namespace coterie::groups {

/// Counts in the solver's form: all of them, or a part that can be solved alone.
struct Piece {
  Subsets subsets;
  std::vector<double> counts;  ///< One a row.
  std::vector<double> scales;  ///< What each count's error is a share of, if not the count itself.
  std::vector<Member> origin;  ///< What each vertex is called in whatever the piece was made from.

  /// The given ascending rows as a piece of their own, whose `origin` is vertices of this one.
  [[nodiscard]] Piece select(std::span<const Row> rows) const;
  /// Renames the members of groups found on this piece to their `origin`.
  void restore(std::vector<Group>& groups) const;
  /// The reverse of `restore`, for a piece that was selected.
  void localise(std::vector<Group>& groups) const;
};

/// Sorted rows as a piece without counts, on just the vertices that they name.
[[nodiscard]] Piece piece_of_rows(int order, std::vector<Vertex> tuples);

/// Sorts rows of `order` members below `members` into a piece, numbering the members by ascending
/// number of rows. `counts` has one entry a row, or none if all are 1.
[[nodiscard]] Piece make_piece(int order, std::size_t members, std::span<const Member> rows,
                               std::span<const double> counts);

/// The rows of each independent piece, largest piece first. Rows are joined when a clique holds
/// both, so no group reaches into two pieces.
[[nodiscard]] Lists split(const Subsets& subsets);

}  // namespace coterie::groups
