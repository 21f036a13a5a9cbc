#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/run_control.hpp"
#include "coterie/spectral.hpp"
#include "spectral/graph.hpp"

namespace coterie {

using Sides = std::vector<std::uint8_t>;  ///< 0 or 1 for each node.

/// Deals whole components, largest first, to the side with fewer nodes.
[[nodiscard]] Sides deal_components(std::size_t nodes,
                                    std::span<const std::vector<std::uint32_t>> parts);

/// Cuts a connected graph at the best threshold of D^−½·v₂ among those that leave each side nodes
/// whose `sizes` add up to `least_side`. There must be such a threshold.
[[nodiscard]] Bipartition sweep_cut(const Graph& graph, std::span<const std::uint32_t> sizes,
                                    std::size_t least_side, std::uint64_t seed,
                                    const RunControl& control);

/// Renames the sides so that node 0 is on side 0.
void put_first_node_first(Sides& side);

}  // namespace coterie
