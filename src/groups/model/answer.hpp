#pragma once

#include <functional>
#include <vector>

#include "core/run_control.hpp"
#include "groups/model/piece.hpp"

namespace coterie::groups {

/// Groups for a piece, with the evidence for them. Every number adds up over pieces.
struct Answer {
  std::vector<Group> groups;
  double objective = 0;
  double relaxation = 0;
  double lower_bound = 0;

  /// Takes in the answer for another piece.
  Answer& operator+=(Answer&& other);
};

/// Splits the counts, solves the pieces in parallel and adds up their answers.
[[nodiscard]] Answer solve_in_pieces(const Piece& whole, RunControl& control,
                                     const std::function<Answer(const Piece&)>& solve);

}  // namespace coterie::groups
