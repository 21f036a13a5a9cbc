#pragma once

#include <cstdint>
#include <optional>

#include "coterie/cluster.hpp"
#include "spectral/clusters.hpp"

namespace coterie {

/// The number of clusters is the k ≥ 2 with the greatest score gap·Q^modularity / k^thrift, where
/// the gap is the relative one after eigenvalue k, and Q is Newman's modularity of the k clusters.
struct CountRule {
  double modularity = 0;
  double thrift = 0;
};

struct Cut {
  SpectralClusters spectral;
  std::optional<ClusterEstimate> estimate;
};

/// Spectral clusters, as many as the rule gives, and fewer than the spectrum has values.
[[nodiscard]] Cut estimate_clusters(const Graph& graph, const Spectrum& spectrum,
                                    const CountRule& rule, std::uint64_t seed,
                                    const RunControl& control);

}  // namespace coterie
