#include "subspaces/cut.hpp"

#include <algorithm>
#include <utility>

#include "spectral/partition.hpp"

namespace coterie {
namespace {

constexpr std::size_t kLeastMeanSize = 4;  // of the clusters that an estimate considers
constexpr std::size_t kSpareEigenvalues = 3;

/// The k with the widest (λ_{k+1} − λ_k) / (λ_{k+1} + floor). The floor keeps ratios between
/// eigenvalues that are all but zero from counting.
std::pair<std::size_t, ClusterEstimate> widest_gap(std::span<const double> values) {
  constexpr double kFloor = 0.01;
  std::vector<std::pair<double, std::size_t>> gaps;
  for (std::size_t k = 2; k < values.size(); ++k) {
    gaps.emplace_back((values[k - 1] - values[k]) / (values[k] + kFloor), k);
  }
  if (gaps.empty()) return {1, {}};
  std::ranges::sort(gaps);
  if (values.back() == 0) return {values.size() - 1, {}};  // more components than were allowed
  if (gaps.size() == 1 || gaps[0].first == 0) return {gaps[0].second, {}};
  return {gaps[0].second,
          {.runner_up = static_cast<int>(gaps[1].second),
           .clarity = 1 - (gaps[1].first / gaps[0].first)}};
}

Cut cut_whole(const Graph& graph, const ClusterOptions& options, std::uint64_t seed,
              const RunControl& control) {
  std::size_t clusters = std::min<std::size_t>(options.clusters, graph.size());
  const std::size_t most =
      std::clamp<std::size_t>(graph.size() / kLeastMeanSize, 2, options.max_clusters);
  const std::size_t count = clusters > 0 ? clusters + kSpareEigenvalues : most + 1;
  const Spectrum spectrum = laplacian_spectrum(graph, std::min(count, graph.size()), seed, control);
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
