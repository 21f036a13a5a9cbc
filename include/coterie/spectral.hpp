#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "coterie/run.hpp"

namespace coterie {

/// An undirected edge. Edges between the same two nodes add up, and loops are ignored.
struct Edge {
  std::uint32_t from = 0;
  std::uint32_t to = 0;
  double weight = 1;
};

struct Bipartition {
  std::vector<std::uint8_t> side;  ///< 0 or 1 for each node. Node 0 is on side 0.
  double normalised_cut = 0;       ///< cut/vol(0) + cut/vol(1); 0 if no edge joins the sides.
  bool converged = true;           ///< False if the eigenvector is only approximate.
};

/// Splits two or more nodes into two sides, neither of them empty. A connected graph is cut at the
/// threshold of its second eigenvector that gives the least normalised cut (Shi & Malik 2000).
/// Otherwise whole components are dealt to the sides, so as to balance their numbers of nodes.
[[nodiscard]] Bipartition bipartition(std::size_t nodes, std::span<const Edge> edges,
                                      const RunOptions& run = {});

struct SpectralClusters {
  std::vector<int> labels;  ///< One for each node, numbered from 0 in order of first appearance.
  int clusters = 0;
  std::vector<double> eigenvalues;  ///< The least of I − D^−½ W D^−½, ascending.
  std::vector<float> embedding;  ///< Row-major, nodes × clusters: the eigenvectors, in unit rows.
  bool converged = true;         ///< False if the eigenvectors are only approximate.
};

/// Normalised spectral clustering (Ng, Jordan & Weiss 2001) into `clusters` clusters.
[[nodiscard]] SpectralClusters spectral_clusters(std::size_t nodes, std::span<const Edge> edges,
                                                 int clusters, const RunOptions& run = {});

}  // namespace coterie
