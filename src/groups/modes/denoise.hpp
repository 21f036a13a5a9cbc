#pragma once

#include "groups/pursuit/pursuit.hpp"

namespace coterie::groups {

/// Pursuit with noise, then pruned and refitted. The program's optimum shrinks true weights by
/// about δ and adds light groups to make up for it; so groups no heavier than δ are dropped, and
/// the rest get least-squares weights. The evidence describes the optimum.
[[nodiscard]] Answer denoise(const Program& program, double gap, Budget budget, WarmStart* warm);

/// A value for δ, from how much counts differ within the smallest cliques. It is 0 if most of them
/// hold two equal counts.
[[nodiscard]] double estimate_noise(const Piece& piece);

}  // namespace coterie::groups
