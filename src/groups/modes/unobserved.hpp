#pragma once

#include <cstddef>
#include <span>

#include "groups/model/piece.hpp"

// Groups are cliques of the rows, so a group can span an unobserved subset only if that is made a
// row, of count zero. Both functions take a piece whose origin is `members` members.

namespace coterie::groups {

/// Adds every subset. Throws InputError if that, or the groups of `sizes`, would be too many.
[[nodiscard]] Piece with_all_rows(const Piece& piece, std::size_t members,
                                  std::span<const int> sizes);

/// Adds the subsets that look lost from a group. A pair does when it has two or more common
/// neighbours, and at least two thirds as many as either member's cliques with them suggest. For
/// higher orders the rule is applied to the pairs that complete each j − 2 members to a row.
[[nodiscard]] Piece with_lost_rows(const Piece& piece, std::size_t members);

}  // namespace coterie::groups
