#include "subspaces/estimate.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <utility>

#include "linalg/vectors.hpp"

namespace coterie {
namespace {

constexpr std::size_t kMostTrials = 8;

/// (λ_{k+1} − λ_k) / (λ_{k+1} + floor). The floor keeps ratios between eigenvalues that are all but
/// zero from counting.
double gap_after(std::span<const double> values, std::size_t k) {
  constexpr double kFloor = 0.01;
  return (values[k] - values[k - 1]) / (values[k] + kFloor);
}

/// The share of the weight inside clusters, less what chance would put there: at most 1 − 1/k.
double modularity(const Graph& graph, const SpectralClusters& clusters) {
  std::vector<double> volumes(clusters.clusters);
  double inside = 0;
  for (std::size_t node = 0; node < graph.size(); ++node) {
    for (const Link& link : graph[node]) {
      volumes[clusters.labels[node]] += link.weight;
      if (clusters.labels[node] == clusters.labels[link.node]) inside += link.weight;
    }
  }
  const double total = std::reduce(volumes.begin(), volumes.end());
  return total > 0 ? std::max((inside - (dot(volumes, volumes) / total)) / total, 0.0) : 0;
}

/// Early gaps are wide by chance alone, so in judging how clear a choice is, each counts √k times.
ClusterEstimate judge(std::span<const double> values, std::vector<std::size_t> counts,
                      std::size_t chosen) {
  const auto evidence = [&](std::size_t k) { return gap_after(values, k) * std::sqrt(k); };
  std::erase(counts, chosen);
  if (counts.empty() || evidence(chosen) == 0) return {};
  const std::size_t rival = std::ranges::max(counts, {}, evidence);
  return {.runner_up = static_cast<int>(rival),
          .clarity = std::max(1 - (evidence(rival) / evidence(chosen)), 0.0)};
}

}  // namespace

Cut estimate_clusters(const Graph& graph, const Spectrum& spectrum, const CountRule& rule,
                      std::uint64_t seed, const RunControl& control) {
  const std::vector<double>& values = spectrum.values;
  if (values.size() < 3 || values.back() == 0) {  // no choice, or more components than are allowed
    const std::size_t count = values.size() < 3 ? 1 : values.size() - 1;
    return {spectral_clusters(spectrum, count, seed, control), ClusterEstimate()};
  }
  const auto score = [&](std::size_t k, double q) {
    return gap_after(values, k) * std::pow(q, rule.modularity) / std::pow(k, rule.thrift);
  };
  const auto bound = [&](std::size_t k) { return score(k, 1 - (1 / static_cast<double>(k))); };
  std::vector<std::size_t> counts(values.size() - 2);
  std::iota(counts.begin(), counts.end(), 2);
  std::ranges::stable_sort(counts, std::greater(), bound);

  SpectralClusters best;
  double best_score = -1;
  for (const std::size_t k : std::span(counts).first(std::min(counts.size(), kMostTrials))) {
    if (bound(k) <= best_score) break;
    SpectralClusters trial = spectral_clusters(spectrum, k, seed, control);
    if (const double value = score(k, modularity(graph, trial)); value > best_score) {
      best = std::move(trial);
      best_score = value;
    }
    if (control.stopped()) break;
  }
  const ClusterEstimate estimate = judge(values, std::move(counts), best.clusters);
  return {std::move(best), estimate};
}

}  // namespace coterie
