#include "spectral/clusters.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <unordered_map>
#include <utility>

#include "coterie/error.hpp"
#include "linalg/vectors.hpp"
#include "spectral/kmeans.hpp"

namespace coterie {
namespace {

using std::chrono_literals::operator""ms;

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
