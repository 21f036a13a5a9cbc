#include "subspaces/cut.hpp"

#include <algorithm>
#include <utility>

namespace coterie {
namespace {

constexpr std::size_t kLeastMeanSize = 4;  // of the clusters that an estimate considers

Cut cut_whole(const Graph& graph, const ClusterOptions& options, const CountRule& rule,
              std::uint64_t seed, const RunControl& control) {
  const std::size_t clusters = std::min<std::size_t>(options.clusters, graph.size());
  const std::size_t most =
      std::clamp<std::size_t>(graph.size() / kLeastMeanSize, 2, options.max_clusters);
  const std::size_t count = clusters > 0 ? vectors_for(clusters) : most + 1;
  const Spectrum spectrum =
      laplacian_spectrum(graph, std::min(count, graph.size()), seed, {control, kEigenGrace});
  if (clusters == 0) return estimate_clusters(graph, spectrum, rule, seed, control);
  return {.spectral = spectral_clusters(spectrum, clusters, seed, control)};
}

}  // namespace

Cut cut_graph(const Graph& graph, const ClusterOptions& options, const CountRule& rule,
              std::uint64_t seed, const RunControl& control) {
  std::vector<std::uint32_t> place(graph.size());
  Graph linked;
  for (std::size_t node = 0; node < graph.size(); ++node) {
    place[node] = linked.size();
    if (!graph[node].empty()) linked.push_back(graph[node]);
  }
  // With too few linked nodes to fill the clusters, lone ones are clusters in earnest.
  if (linked.size() < std::max<std::size_t>(options.clusters, 1) && !control.stopped()) {
    return cut_whole(graph, options, rule, seed, control);
  }
  for (auto& links : linked) {
    for (Link& link : links) link.node = place[link.node];
  }
  Cut cut = linked.empty() ? Cut() : cut_whole(linked, options, rule, seed, control);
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
