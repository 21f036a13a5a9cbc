#pragma once

#include <functional>
#include <vector>

#include "core/run_control.hpp"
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

  /// Takes in the answer for another piece.
  Answer& operator+=(Answer&& other);
};

/// The answer for groups that no proof stands behind: their cost, and the trivial bound.
[[nodiscard]] Answer estimate(const Program& program, std::vector<Group> groups);

/// Lists what the answer's groups leave unexplained.
void account(const Program& program, Answer& answer);

/// Splits the counts, solves the pieces in parallel and adds up their answers.
[[nodiscard]] Answer solve_in_pieces(const Piece& whole, RunControl& control,
                                     const std::function<Answer(const Piece&)>& solve);

/// Several answers for the same rows, such as one for each noise level.
using Answers = std::vector<Answer>;

/// Small pieces are handed to threads in batches of about this many rows.
inline constexpr std::size_t kBatchRows = 1024;

/// The first piece of each batch, and then the number of pieces.
[[nodiscard]] std::vector<std::size_t> batch_starts(const Lists& pieces,
                                                    std::size_t batch_rows = kBatchRows);

/// The two steps of `solve_in_pieces`, for `count` answers, which solve(piece, answers) fills in.
[[nodiscard]] std::vector<Answers> solve_batches(
    const Piece& whole, std::size_t count, RunControl& control,
    const std::function<void(const Piece&, std::span<Answer>)>& solve,
    std::size_t batch_rows = kBatchRows);
[[nodiscard]] Answers add_up(std::vector<Answers> by_batch, std::size_t count);

}  // namespace coterie::groups
