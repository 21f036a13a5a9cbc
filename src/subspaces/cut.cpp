#include "subspaces/cut.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "spectral/clusters.hpp"

namespace coterie {
namespace {

constexpr std::size_t kLeastMeanSize = 4;  // of the clusters that an estimate considers

/// (λ_{k+1} − λ_k) / (λ_{k+1} + floor). The floor keeps ratios between eigenvalues that are all but
/// zero from counting.
double gap_after(std::span<const double> values, std::size_t k) {
  constexpr double kFloor = 0.01;
  return (values[k] - values[k - 1]) / (values[k] + kFloor);
}

/// The k ≥ 2 with the widest gap. Early gaps are wide by chance alone, so in judging how clear the
/// choice is, each gap counts √k times.
std::pair<std::size_t, ClusterEstimate> widest_gap(std::span<const double> values) {
  if (values.size() < 3) return {1, {}};
  if (values.back() == 0) return {values.size() - 1, {}};  // more components than were allowed
  std::vector<std::size_t> counts(values.size() - 2);
  std::iota(counts.begin(), counts.end(), 2);
  const auto gap = [&](std::size_t k) { return gap_after(values, k); };
  const auto evidence = [&](std::size_t k) { return gap(k) * std::sqrt(k); };
  const std::size_t best = std::ranges::max(counts, {}, gap);
  std::erase(counts, best);
  if (counts.empty() || gap(best) == 0) return {best, {}};
  const std::size_t rival = std::ranges::max(counts, {}, evidence);
  return {best,
          {.runner_up = static_cast<int>(rival),
           .clarity = std::max(1 - (evidence(rival) / evidence(best)), 0.0)}};
}

Cut cut_whole(const Graph& graph, const ClusterOptions& options, std::uint64_t seed,
              const RunControl& control) {
  std::size_t clusters = std::min<std::size_t>(options.clusters, graph.size());
  const std::size_t most =
      std::clamp<std::size_t>(graph.size() / kLeastMeanSize, 2, options.max_clusters);
  const std::size_t count = clusters > 0 ? vectors_for(clusters) : most + 1;
  const Spectrum spectrum =
      laplacian_spectrum(graph, std::min(count, graph.size()), seed, {control, kEigenGrace});
  Cut cut;
  if (clusters == 0) std::tie(clusters, cut.estimate) = widest_gap(spectrum.values);
  cut.spectral = spectral_clusters(spectrum, clusters, seed, control);
  return cut;
}

}  // namespace

Cut cut_graph(const Graph& graph, const ClusterOptions& options, std::uint64_t seed,
              const RunControl& control) {
  std::vector<std::uint32_t> place(graph.size());
  Graph linked;
  for (std::size_t node = 0; node < graph.size(); ++node) {
    place[node] = linked.size();
    if (!graph[node].empty()) linked.push_back(graph[node]);
  }
  // With too few linked nodes to fill the clusters, lone ones are clusters in earnest.
  if (linked.size() < std::max<std::size_t>(options.clusters, 1) && !control.stopped()) {
    return cut_whole(graph, options, seed, control);
  }
  for (auto& links : linked) {
    for (Link& link : links) link.node = place[link.node];
  }
  Cut cut = linked.empty() ? Cut() : cut_whole(linked, options, seed, control);
  const std::size_t width = cut.spectral.clusters;
  std::vector<int> labels(graph.size(), kNoCluster);
  std::vector<float> embedding(graph.size() * width);
  for (std::size_t node = 0; node < graph.size(); ++node) {
    if (graph[node].empty()) continue;
    labels[node] = cut.spectral.labels[place[node]];
    std::copy_n(&cut.spectral.embedding[place[node] * width], width, &embedding[node * width]);
  }
  cut.spectral.labels = std::move(labels);
  cut.spectral.embedding = std::move(embedding);
  return cut;
}

}  // namespace coterie
