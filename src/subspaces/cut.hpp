#pragma once

#include <optional>
#include <span>

#include "core/run_control.hpp"
#include "coterie/cluster.hpp"
#include "spectral/graph.hpp"

namespace coterie {

struct Cut {
  SpectralClusters spectral;
  std::optional<ClusterEstimate> estimate;
};

/// Spectral clustering into the number of clusters that the options give, or else that the
/// eigenvalues suggest. Nodes without links get kNoCluster, since each would use up a cluster.
[[nodiscard]] Cut cut_graph(const Graph& graph, const ClusterOptions& options, std::uint64_t seed,
                            const RunControl& control);

}  // namespace coterie
