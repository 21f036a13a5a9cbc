#pragma once

#include "subspaces/estimate.hpp"

namespace coterie {

/// Spectral clustering into the number of clusters that the options give, or else that the
/// rule estimates. Nodes without links get kNoCluster, since each would use up a cluster.
[[nodiscard]] Cut cut_graph(const Graph& graph, const ClusterOptions& options,
                            const CountRule& rule, std::uint64_t seed, const RunControl& control);

}  // namespace coterie
