#pragma once

#include <functional>
#include <span>
#include <vector>

#include "groups/pursuit/simplex.hpp"

namespace coterie::groups {

/// Takes a block's program and budget; returns its new weights, or none to keep the old.
using BlockSolver = std::function<std::vector<double>(Simplex&, Budget&)>;

/// Solves again for the `free` columns while all other weights stay as they are. Columns that
/// share no binding row fall into separate blocks, which divide the budget and run in parallel.
/// A block with more than `largest` columns in use is passed over. Returns whether all in use
/// got new weights.
bool solve_blocks(const Program& program, const Columns& columns, std::span<const Column> free,
                  int largest, std::vector<double>& weights, Budget& budget,
                  const BlockSolver& solve);

}  // namespace coterie::groups
