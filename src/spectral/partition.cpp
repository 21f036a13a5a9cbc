#include "spectral/partition.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>
#include <unordered_map>
#include <utility>

#include "coterie/error.hpp"
#include "linalg/vectors.hpp"
#include "spectral/kmeans.hpp"

namespace coterie {
namespace {

Bipartition deal_components(std::size_t nodes, std::span<const std::vector<std::uint32_t>> parts) {
  Bipartition result{.side = std::vector<std::uint8_t>(nodes)};
  std::array<std::size_t, 2> sizes{};
  for (const auto& part : parts) {
    const std::uint8_t side = sizes[1] < sizes[0] ? 1 : 0;
    sizes[side] += part.size();
    for (const auto node : part) result.side[node] = side;
  }
  return result;
}

/// Moves the nodes across one by one in the order of D^−½·v₂, and keeps the best cut on the way.
Bipartition sweep_cut(const Graph& graph, const Spectrum& spectrum) {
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
  Bipartition result{.side = std::vector<std::uint8_t>(graph.size()),
                     .normalised_cut = std::numeric_limits<double>::infinity(),
                     .converged = spectrum.converged};
  double cut = 0;
  double volume = 0;
  std::size_t best = 0;
  for (std::size_t moved = 1; moved < order.size(); ++moved) {
    const std::uint32_t node = order[moved - 1];
    for (const Link& link : graph[node]) {
      cut += result.side[link.node] == 1 ? -link.weight : link.weight;
    }
    result.side[node] = 1;
    volume += degree[node];
    const double value = std::max(cut, 0.0) * ((1 / volume) + (1 / volume_from[moved]));
    if (value < result.normalised_cut) {
      result.normalised_cut = value;
      best = moved;
    }
  }
  for (const auto node : std::span(order).subspan(best)) result.side[node] = 0;
  return result;
}

}  // namespace

Bipartition bipartition(const Graph& graph, std::uint64_t seed, const RunControl& control) {
  if (graph.size() < 2) {
    throw InputError(fmt::format("a bipartition needs 2 nodes or more, not {}", graph.size()));
  }
  const auto parts = components(graph);
  Bipartition result = parts.size() > 1
                           ? deal_components(graph.size(), parts)
                           : sweep_cut(graph, laplacian_spectrum(graph, 2, seed, control));
  const std::uint8_t first = result.side.front();
  for (std::uint8_t& side : result.side) side ^= first;
  return result;
}

SpectralClusters spectral_clusters(const Spectrum& spectrum, std::size_t clusters,
                                   std::uint64_t seed, const RunControl& control) {
  Matrix<float> embedding(spectrum.vectors.rows(), clusters);
  for (std::size_t node = 0; node < embedding.rows(); ++node) {
    const auto row = spectrum.vectors.row(node).first(clusters);
    const double length = std::max(norm(row), std::numeric_limits<double>::min());
    for (std::size_t j = 0; j < clusters; ++j) {
      embedding(node, j) = static_cast<float>(row[j] / length);
    }
  }
  std::vector<int> labels = kmeans(embedding, clusters, seed, control);
  number_by_appearance(labels);
  return {.labels = std::move(labels),
          .clusters = static_cast<int>(clusters),
          .eigenvalues = spectrum.values,
          .embedding = {embedding.values().begin(), embedding.values().end()},
          .converged = spectrum.converged};
}

void number_by_appearance(std::span<int> labels) {
  std::unordered_map<int, int> numbers;
  for (int& label : labels) {
    if (label >= 0) label = numbers.try_emplace(label, numbers.size()).first->second;
  }
}

Bipartition bipartition(std::size_t nodes, std::span<const Edge> edges, const RunOptions& run) {
  Bipartition result;
  run_controlled(run, [&](RunControl& control) {
    result = bipartition(graph_from_edges(nodes, edges), run.seed, control);
  });
  return result;
}

SpectralClusters spectral_clusters(std::size_t nodes, std::span<const Edge> edges, int clusters,
                                   const RunOptions& run) {
  if (clusters < 1 || std::cmp_greater(clusters, nodes)) {
    throw InputError(fmt::format("{} clusters cannot be made of {} nodes", clusters, nodes));
  }
  SpectralClusters result;
  run_controlled(run, [&](RunControl& control) {
    const std::size_t count = std::min<std::size_t>(clusters + 1, nodes);
    const Spectrum spectrum =
        laplacian_spectrum(graph_from_edges(nodes, edges), count, run.seed, control);
    result = spectral_clusters(spectrum, clusters, run.seed, control);
  });
  return result;
}

}  // namespace coterie
