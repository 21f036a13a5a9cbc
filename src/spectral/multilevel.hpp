#pragma once

#include "spectral/bipartition.hpp"

namespace coterie {

/// A bipartition of two or more nodes in about linear time. A connected graph is shrunk by merging
/// neighbours and cut spectrally, and the cut is improved at each step back, as in Graclus
/// (Dhillon, Guan & Kulis 2007). Each side then has `least_side` nodes, which is at most a third.
/// Other graphs are parted between their components.
[[nodiscard]] Sides multilevel_cut(const Graph& graph, std::size_t least_side, std::uint64_t seed,
                                   const RunControl& control);

}  // namespace coterie
