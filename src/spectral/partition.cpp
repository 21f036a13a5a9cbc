#include "spectral/partition.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <limits>
#include <numeric>
#include <unordered_map>
#include <utility>

#include "coterie/error.hpp"
#include "linalg/vectors.hpp"
#include "spectral/kmeans.hpp"

namespace coterie {
namespace {

using std::chrono_literals::operator""ms;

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
Bipartition sweep_cut(const Graph& graph, const Spectrum& spectrum, std::size_t least_side) {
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
    if (value < result.normalised_cut && std::min(moved, order.size() - moved) >= least_side) {
      result.normalised_cut = value;
      best = moved;
    }
  }
  for (const auto node : std::span(order).subspan(best)) result.side[node] = 0;
  return result;
}

/// exp(−½(λ_j/λ_k)²) for eigenvector j. After a wide gap, that leaves the first k. Where there is
/// none, a sharp cut at k would make the answer hang on the order of nearly equal eigenvalues.
std::vector<double> fading_weights(std::span<const double> values, std::size_t clusters) {
  constexpr double kNegligible = 1e-3;
  const double last = values[clusters - 1];
  std::vector<double> weights(last > 0 ? 0 : clusters, 1);
  for (std::size_t j = 0; last > 0 && j < std::min(values.size(), vectors_for(clusters)); ++j) {
    const double weight = std::exp(-0.5 * std::pow(values[j] / last, 2));
    if (weight > kNegligible) weights.push_back(weight);
  }
  return weights;
}

/// The leading eigenvectors, weighted, with each node's row scaled to unit length.
Matrix<float> embed(const Spectrum& spectrum, std::span<const double> weights) {
  Matrix<float> embedding(spectrum.vectors.rows(), weights.size());
  std::vector<double> row(weights.size());
  for (std::size_t node = 0; node < embedding.rows(); ++node) {
    std::ranges::transform(weights, spectrum.vectors.row(node), row.begin(), std::multiplies());
    normalise(row);
    std::ranges::copy(row, embedding.row(node).begin());
  }
  return embedding;
}

}  // namespace

Bipartition bipartition(const Graph& graph, std::uint64_t seed, const RunControl& control,
                        std::size_t least_side) {
  if (graph.size() < 2) {
    throw InputError(fmt::format("a bipartition needs 2 nodes or more, not {}", graph.size()));
  }
  const auto parts = components(graph);
  Bipartition result =
      parts.size() > 1
          ? deal_components(graph.size(), parts)
          : sweep_cut(graph, laplacian_spectrum(graph, 2, seed, {control, 0ms}), least_side);
  const std::uint8_t first = result.side.front();
  for (std::uint8_t& side : result.side) side ^= first;
  return result;
}

std::size_t vectors_for(std::size_t clusters) {
  constexpr std::size_t kMaxSpare = 32;
  return clusters + std::min(2 + (clusters / 2), kMaxSpare);
}

SpectralClusters spectral_clusters(const Spectrum& spectrum, std::size_t clusters,
                                   std::uint64_t seed, const RunControl& control) {
  const Matrix<float> faded = embed(spectrum, fading_weights(spectrum.values, clusters));
  std::vector<int> labels = kmeans(faded, clusters, seed, {control, 100ms});
  number_by_appearance(labels);
  const Matrix<float> leading = embed(spectrum, std::vector<double>(clusters, 1));
  return {.labels = std::move(labels),
          .clusters = static_cast<int>(clusters),
          .eigenvalues = spectrum.values,
          .embedding = {leading.values().begin(), leading.values().end()},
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
    const std::size_t count = std::min(vectors_for(clusters), nodes);
    const Spectrum spectrum =
        laplacian_spectrum(graph_from_edges(nodes, edges), count, run.seed, {control, kEigenGrace});
    result = spectral_clusters(spectrum, clusters, run.seed, control);
  });
  return result;
}

}  // namespace coterie
