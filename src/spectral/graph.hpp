#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "coterie/spectral.hpp"

namespace coterie {

struct Link {
  std::uint32_t node = 0;
  float weight = 0;
};

/// A sparse square matrix: for each node, its weighted links.
using Graph = std::vector<std::vector<Link>>;

/// Sorts links by node, and adds up those to the same node.
void merge_links(std::vector<Link>& links);

/// Scales the weights to unit Euclidean length.
void normalise_links(std::vector<Link>& links);

/// Keeps the `count` heaviest links, heaviest first.
void keep_heaviest(std::vector<Link>& links, std::size_t count);

/// W + Wᵀ
[[nodiscard]] Graph plus_transpose(Graph graph);

/// The symmetric graph of the edges, without loops and edges of no weight.
/// Throws InputError on an end out of range, or a weight that is negative or not finite.
[[nodiscard]] Graph graph_from_edges(std::size_t nodes, std::span<const Edge> edges);

[[nodiscard]] std::vector<double> degrees(const Graph& graph);

/// The nodes of each connected component of a symmetric graph, largest component first. If the
/// nodes are given sides, links between the sides do not count.
[[nodiscard]] std::vector<std::vector<std::uint32_t>> components(
    const Graph& graph, std::span<const std::uint8_t> side = {});

/// The two graphs left by a cut that gives each node a side, 0 or 1. Nodes keep their order.
[[nodiscard]] std::array<Graph, 2> cut_apart(Graph graph, std::span<const std::uint8_t> side);

}  // namespace coterie
