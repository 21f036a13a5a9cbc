#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "groups/model/piece.hpp"

namespace coterie::groups {

/// Small pieces are handed to threads in batches of about this many rows.
inline constexpr std::size_t kBatchRows = 1024;

/// The first piece of each batch, and then the number of pieces.
[[nodiscard]] inline std::vector<std::size_t> batch_starts(const Lists& pieces,
                                                           std::size_t batch_rows) {
  std::vector<std::size_t> starts{0};
  for (std::size_t index = 0, rows = 0; index < pieces.size(); ++index) {
    rows += pieces[index].size();
    if (rows < batch_rows && index + 1 < pieces.size()) continue;
    starts.push_back(index + 1);
    rows = 0;
  }
  return starts;
}

/// Calls solve(piece, sum) in parallel for each of the pieces that `split` gave. Each batch has a
/// sum of its own, so that the order of adding does not depend on the threads.
template <class Sum, class Solve>
[[nodiscard]] std::vector<Sum> solve_batches(const Piece& whole, const Lists& pieces,
                                             std::size_t batch_rows, const Sum& zero,
                                             const Solve& solve) {
  const std::vector<std::size_t> starts = batch_starts(pieces, batch_rows);
  std::vector<Sum> sums(starts.size() - 1, zero);
  for_each_index(sums.size(), 1, [&](std::size_t batch) {
    for (std::size_t index = starts[batch]; index < starts[batch + 1]; ++index) {
      solve(whole.select(pieces[index]), sums[batch]);
    }
  });
  return sums;
}

}  // namespace coterie::groups
