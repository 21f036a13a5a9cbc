#pragma once

#include <vector>

#include "groups/model/program.hpp"

namespace coterie::groups {

/// Groups for a piece, with the evidence for them. Every number adds up over pieces.
struct Answer {
  std::vector<Group> groups;
  std::vector<Group> unexplained;  ///< Rows outside their band, with what is left of the count.
  bool estimated = false;  ///< The groups are not the best solution of the program that was found.
  double objective = 0;
  double relaxation = 0;
  double lower_bound = 0;
  double expected_true = 0;  ///< The number of true groups, listed or not, if inference has run.

  /// Takes in the answer for other rows.
  Answer& operator+=(Answer&& other);
  /// Likewise for an answer in the vertices of a piece.
  void add(Answer other, const Piece& piece);
  /// Renames the members from the piece's vertices to their `origin`.
  void restore(const Piece& piece);
};

/// The answer for groups that no proof stands behind: their cost, and the trivial bound.
[[nodiscard]] Answer estimate(const Program& program, std::vector<Group> groups);

/// Lists what the answer's groups leave unexplained.
void account(const Program& program, Answer& answer);

}  // namespace coterie::groups
