#include "coterie/spectral.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "core/random.hpp"
#include "coterie/error.hpp"
#include "spectral/eigenvectors.hpp"
#include "spectral/multilevel.hpp"

namespace coterie {
namespace {

const RunControl control;

/// Rings of `size` nodes with random chords, each joined to the next by an edge of weight `bridge`.
std::vector<Edge> blocks(std::uint32_t count, std::uint32_t size, double bridge) {
  Random random(count);
  std::vector<Edge> edges;
  for (std::uint32_t first = 0; first < count * size; first += size) {
    for (std::uint32_t i = 0; i < size; ++i) {
      edges.push_back({first + i, first + ((i + 1) % size)});
      for (const auto other : random.sample(size, 3)) edges.push_back({first + i, first + other});
    }
    if (first > 0) edges.push_back({first - 1, first, bridge});
  }
  return edges;
}

std::vector<Edge> ring(std::uint32_t size) {
  std::vector<Edge> edges(size);
  for (std::uint32_t i = 0; i < size; ++i) edges[i] = {i, (i + 1) % size};
  return edges;
}

TEST(Spectrum, RingHasItsKnownDoubleEigenvalues) {
  for (const std::uint32_t size : {20, 500}) {
    const Spectrum spectrum =
        laplacian_spectrum(graph_from_edges(size, ring(size)), 7, 0, {control, {}});
    EXPECT_TRUE(spectrum.converged);
    for (int j = 0; j < 7; ++j) {
      const int wave = (j + 1) / 2;
      EXPECT_NEAR(spectrum.values[j], 1 - std::cos(2 * std::numbers::pi * wave / size), 1e-7);
    }
  }
}

TEST(Spectrum, VectorsSatisfyTheEigenvalueEquation) {
  const Graph graph = graph_from_edges(602, blocks(6, 100, 0.1));  // with two lone nodes
  const std::vector<double> degree = degrees(graph);
  const Spectrum spectrum = laplacian_spectrum(graph, 10, 0, {control, {}});
  for (std::size_t j = 0; j < 10; ++j) {
    double length = 0;
    for (std::size_t node = 0; node < graph.size(); ++node) {
      const double entry = spectrum.vectors(node, j);
      double image = graph[node].empty() ? 0 : entry;
      for (const Link& link : graph[node]) {
        image -= link.weight * spectrum.vectors(link.node, j) /
                 std::sqrt(degree[node] * degree[link.node]);
      }
      ASSERT_NEAR(image, spectrum.values[j] * entry, 1e-4);
      length += entry * entry;
    }
    EXPECT_NEAR(length, 1, 1e-9);
  }
}

TEST(SpectralClusters, FindsTwentyDisconnectedOrNearlyDisconnectedBlocks) {
  for (const double bridge : {0.0, 1e-12, 1e-6, 0.1}) {
    for (const std::uint64_t seed : {0, 1}) {
      const auto result = spectral_clusters(600, blocks(20, 30, bridge), 20, {.seed = seed});
      EXPECT_TRUE(result.converged);
      for (int node = 0; node < 600; ++node) ASSERT_EQ(result.labels[node], node / 30) << bridge;
    }
  }
}

TEST(SpectralClusters, KeepsComponentsWholeWhenThereAreTooMany) {
  const auto result = spectral_clusters(200, blocks(10, 20, 0), 3);
  EXPECT_EQ(std::ranges::max(result.labels), 2);
  for (int node = 0; node < 200; ++node) {
    ASSERT_EQ(result.labels[node], result.labels[node - (node % 20)]);
  }
}

TEST(SpectralClusters, IsTheSameOnOneThread) {
  const auto edges = blocks(4, 500, 1);
  EXPECT_EQ(spectral_clusters(2000, edges, 7, {.threads = 1}).embedding,
            spectral_clusters(2000, edges, 7).embedding);
}

TEST(Bipartition, CutsTheBridge) {
  const auto result = bipartition(400, blocks(2, 200, 0.5));
  for (int node = 0; node < 400; ++node) ASSERT_EQ(result.side[node], node / 200);
  const auto volumes = degrees(graph_from_edges(400, blocks(2, 200, 0.5)));
  std::array<double, 2> volume{};
  for (int node = 0; node < 400; ++node) volume.at(node / 200) += volumes[node];
  EXPECT_NEAR(result.normalised_cut, (0.5 / volume[0]) + (0.5 / volume[1]), 1e-9);
}

TEST(Bipartition, BalancesComponents) {
  const auto result = bipartition(40, blocks(4, 10, 0));
  EXPECT_EQ(std::ranges::count(result.side, 1), 20);
  EXPECT_EQ(result.normalised_cut, 0);
}

TEST(Bipartition, SplitsGraphsWithNoGoodCut) {
  std::vector<Edge> star;
  std::vector<Edge> clique;
  for (std::uint32_t i = 1; i < 150; ++i) {
    star.push_back({0, i});
    for (std::uint32_t j = 0; j < i; ++j) clique.push_back({i, j});
  }
  for (const auto& edges : {star, clique}) {
    const auto result = bipartition(150, edges);
    EXPECT_TRUE(result.converged);
    EXPECT_GT(std::ranges::count(result.side, 1), 0);
  }
  EXPECT_EQ(bipartition(2, ring(2)).side, (std::vector<std::uint8_t>{0, 1}));
}

TEST(MultilevelCut, CutsTheBridge) {
  const Sides side = multilevel_cut(graph_from_edges(4000, blocks(2, 2000, 1)), 1333, 0, control);
  for (int node = 0; node < 4000; ++node) ASSERT_EQ(side[node] ^ side[0], node / 2000);
}

TEST(MultilevelCut, CutsARingTwiceAndLeavesNoIsland) {
  const Graph graph = graph_from_edges(3000, ring(3000));
  const auto islands = components(graph, multilevel_cut(graph, 1000, 0, control));
  ASSERT_EQ(islands.size(), 2);
  EXPECT_GE(islands[1].size(), 1000);
}

TEST(MultilevelCut, KeepsTheLeastSideOnTreesWithHubsAndWildWeights) {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Random random(seed);
    const std::uint32_t nodes = 3 + random.below(600);
    std::vector<Edge> edges;
    for (std::uint32_t node = 1; node < nodes; ++node) {
      const std::uint32_t parent = random.below(seed % 2 == 0 ? node : std::min(node, 2U));
      edges.push_back({parent, node, std::pow(10, (seed % 4 < 2 ? 1 : 21) * random.uniform())});
    }
    const std::uint32_t least = seed % 3 == 0 ? 1 : nodes / 3;
    const Sides side = multilevel_cut(graph_from_edges(nodes, edges), least, seed, control);
    EXPECT_GE(std::min(std::ranges::count(side, 0), std::ranges::count(side, 1)), least) << seed;
  }
}

TEST(Bipartition, RefusesBadGraphs) {
  EXPECT_THROW((void)bipartition(1, {}), InputError);
  EXPECT_THROW((void)bipartition(2, ring(3)), InputError);
  EXPECT_THROW((void)bipartition(2, std::vector<Edge>{{0, 1, -1}}), InputError);
}

}  // namespace
}  // namespace coterie
