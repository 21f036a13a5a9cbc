#include "spectral/bipartition.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>

#include "coterie/error.hpp"
#include "spectral/eigenvectors.hpp"

namespace coterie {

Sides deal_components(std::size_t nodes, std::span<const std::vector<std::uint32_t>> parts) {
  Sides sides(nodes);
  std::array<std::size_t, 2> sizes{};
  for (const auto& part : parts) {
    const std::uint8_t side = sizes[1] < sizes[0] ? 1 : 0;
    sizes[side] += part.size();
    for (const auto node : part) sides[node] = side;
  }
  return sides;
}

Bipartition sweep_cut(const Graph& graph, std::span<const std::uint32_t> sizes,
                      std::size_t least_side, std::uint64_t seed, const RunControl& control) {
  const Spectrum spectrum = laplacian_spectrum(graph, 2, seed, {control, {}});
  const std::vector<double> degree = degrees(graph);
  std::vector<std::uint32_t> order(graph.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::uint32_t node) {
    return spectrum.vectors(node, 1) / std::sqrt(degree[node]);
  });
  std::vector<double> volume_from(order.size() + 1);
  for (std::size_t i = order.size(); i-- > 0;) {
    volume_from[i] = volume_from[i + 1] + degree[order[i]];
  }

  Bipartition result{.side = Sides(graph.size()),
                     .normalised_cut = std::numeric_limits<double>::infinity(),
                     .converged = spectrum.converged};
  const std::size_t total = std::reduce(sizes.begin(), sizes.end(), std::size_t{0});
  double cut = 0;
  double volume = 0;
  std::size_t size = 0;
  std::size_t best = 0;
  for (std::size_t moved = 1; moved < order.size(); ++moved) {
    const std::uint32_t node = order[moved - 1];
    for (const Link& link : graph[node]) {
      if (link.node != node) cut += result.side[link.node] == 1 ? -link.weight : link.weight;
    }
    result.side[node] = 1;
    volume += degree[node];
    size += sizes[node];
    const double value = std::max(cut, 0.0) * ((1 / volume) + (1 / volume_from[moved]));
    if (value < result.normalised_cut && std::min(size, total - size) >= least_side) {
      result.normalised_cut = value;
      best = moved;
    }
  }
  for (const auto node : std::span(order).subspan(best)) result.side[node] = 0;
  return result;
}

void put_first_node_first(Sides& side) {
  const std::uint8_t first = side.front();
  for (std::uint8_t& each : side) each ^= first;
}

Bipartition bipartition(std::size_t nodes, std::span<const Edge> edges, const RunOptions& run) {
  Bipartition result;
  run_controlled(run, [&](RunControl& control) {
    const Graph graph = graph_from_edges(nodes, edges);
    if (nodes < 2) {
      throw InputError(fmt::format("a bipartition needs 2 nodes or more, not {}", nodes));
    }
    const auto parts = components(graph);
    const std::vector<std::uint32_t> sizes(nodes, 1);
    result = parts.size() > 1 ? Bipartition{.side = deal_components(nodes, parts)}
                              : sweep_cut(graph, sizes, 1, run.seed, control);
    put_first_node_first(result.side);
  });
  return result;
}

}  // namespace coterie
