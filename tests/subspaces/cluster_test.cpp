#include "coterie/cluster.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "coterie/error.hpp"
#include "coterie/score.hpp"
#include "subspaces/cut.hpp"
#include "subspaces/planted.hpp"

namespace coterie {
namespace {

double accuracy(const Planted& data, const ClusterOptions& options) {
  const ClusterResult result = find_clusters(data.points(), options);
  EXPECT_EQ(result.status, ClusterStatus::converged);
  EXPECT_LE(result.gap, options.gap);
  return score_labels(result.labels, data.labels).accuracy;
}

std::string refusal(const Points& points, const ClusterOptions& options) {
  try {
    return summarise(find_clusters(points, options));
  } catch (const InputError& error) {
    return error.what();
  }
}

TEST(Cluster, EveryModelRecoversCleanSubspaces) {
  const Planted data({});
  EXPECT_EQ(accuracy(data, {.clusters = 4}), 1);
  EXPECT_EQ(accuracy(data, {.clusters = 4, .model = Model::linear}), 1);
  EXPECT_EQ(accuracy(data, {.clusters = 4, .model = Model::linear, .lambda = 0.05, .ridge = 2}), 1);
  for (const Basis basis : {Basis::polynomial, Basis::spline, Basis::cosine}) {
    EXPECT_GT(accuracy(data, {.clusters = 4, .model = Model::additive, .basis = basis}), 0.99);
  }
}

TEST(Cluster, DefaultUndoesCurvesThatDefeatTheLinearModel) {
  for (const std::uint64_t seed : {1, 2, 3}) {
    const Planted data({.bend = 4, .seed = seed});
    EXPECT_GT(accuracy(data, {.clusters = 4}), 0.98);
    EXPECT_LT(accuracy(data, {.clusters = 4, .model = Model::linear}), 0.9);
  }
}

TEST(Cluster, RecoversSubspacesOfFewOrManyColumns) {
  EXPECT_GT(accuracy(Planted({.clusters = 3, .dimension = 1, .columns = 3, .noise = 0.01}),
                     {.clusters = 3}),
            0.99);
  EXPECT_GT(accuracy(Planted({.dimension = 2, .columns = 6, .noise = 0.01}), {.clusters = 4}),
            0.97);
  EXPECT_GT(accuracy(Planted({.dimension = 3, .columns = 12}), {.clusters = 4}), 0.97);
  EXPECT_EQ(accuracy(Planted({.columns = 500}), {.clusters = 4}), 1);
}

TEST(Cluster, ALevelUnderEveryValueDoesNotLookLikeLowRank) {
  Planted data({.bend = 2});
  for (double& value : data.values) value += 1000;
  const ClusterResult result = find_clusters(data.points(), {.clusters = 4});
  EXPECT_EQ(result.method, "additive and rank");
  EXPECT_GT(score_labels(result.labels, data.labels).accuracy, 0.98);
}

TEST(Cluster, EstimateIsUnclearWithoutClusters) {
  for (const std::uint64_t seed : {1, 2, 3}) {
    const Planted data({.clusters = 1, .dimension = 8, .each = 200, .seed = seed});
    EXPECT_LT(find_clusters(data.points()).estimate->clarity, 0.3);
  }
}

TEST(Cluster, ModularityOverrulesTheGapAfterOneSmallOutlyingCluster) {
  // Six cliques, tied to each other by light edges, and the last and smallest hardly at all.
  const auto block = [](std::uint32_t node) { return node / 20; };
  std::vector<Edge> edges;
  for (std::uint32_t a = 0; a < 108; ++a) {
    for (std::uint32_t b = 0; b < a; ++b) {
      edges.push_back({a, b, block(a) == block(b) ? 1 : (block(a) == 5 ? 1e-5 : 0.03)});
    }
  }
  const Graph graph = graph_from_edges(108, edges);
  const auto count = [&](const CountRule& rule) {
    return cut_graph(graph, {}, rule, 0, RunControl()).spectral.clusters;
  };
  EXPECT_EQ(count({}), 2);
  EXPECT_EQ(count({.modularity = 2}), 6);
}

TEST(Cluster, EstimatesTwentySeparateClusters) {
  const Planted data({.clusters = 20, .dimension = 3, .columns = 200, .each = 20, .noise = 0});
  const ClusterResult result = find_clusters(data.points());
  EXPECT_EQ(result.labels, data.labels);
  EXPECT_GT(result.estimate->clarity, 0.3);
  EXPECT_EQ(result.embedding.size(), 400 * 20);
}

TEST(Cluster, IsTheSameOnOneThreadAndInAnyUnit) {
  Planted data({.columns = 400, .each = 80, .noise = 0.1});
  const ClusterResult all = find_clusters(data.points(), {.clusters = 5});
  scale(data.values, 0x1p-900);
  const ClusterResult one = find_clusters(data.points(), {.clusters = 5}, {.threads = 1});
  EXPECT_EQ(all.labels, one.labels);
  EXPECT_EQ(all.objectives, one.objectives);
  EXPECT_EQ(all.embedding, one.embedding);
}

TEST(Cluster, MultiplesAndZeroRowsChangeNoOtherLabel) {
  const Planted data({.noise = 1.5});
  const std::vector<int> plain = find_clusters(data.points(), {.clusters = 4}).labels;
  std::vector<double> values(data.columns);
  std::vector<int> expected = {kNoCluster};
  for (std::size_t row = 0; row < plain.size(); ++row) {
    for (const double factor : {1.0, 1.0, -1.0, 2.7}) {
      for (std::size_t j = 0; j < data.columns; ++j) {
        values.push_back(factor * data.values[(row * data.columns) + j]);
      }
      expected.push_back(plain[row]);
    }
  }
  const auto result =
      find_clusters({std::span<const double>(values), data.columns}, {.clusters = 4});
  EXPECT_EQ(result.labels, expected);
  EXPECT_EQ(result.zero_rows, 1);
  EXPECT_EQ(result.copies, 3 * plain.size());
}

TEST(Cluster, ConstantRowTakesNoCluster) {
  Planted data({});
  data.values.resize(data.values.size() + data.columns, 7);
  data.labels.push_back(kNoCluster);
  const ClusterResult result = find_clusters(data.points(), {.clusters = 4});
  EXPECT_EQ(result.labels, data.labels);
  EXPECT_EQ(result.unlinked, 1);
}

TEST(Cluster, LandmarksLabelEveryRowAndReportTheirLoss) {
  const Planted data({.each = 150});
  const ClusterResult result = find_clusters(data.points(), {.clusters = 4, .landmarks = 120});
  EXPECT_EQ(result.labels, data.labels);
  EXPECT_EQ(result.landmarks, 120);
  EXPECT_GT(result.sampling_loss, 0);
  EXPECT_LT(result.sampling_loss, 0.2);
  for (const Edge& edge : result.affinity) ASSERT_LT(edge.from, edge.to);
}

TEST(Cluster, PredictsFreshPointsAndRepeatsKnownOnes) {
  Planted data({.each = 60, .bend = 2});
  const Points known = data.rows(0, 160);
  std::fill_n(data.values.rbegin(), data.columns, 0);
  data.labels.back() = kNoCluster;
  const std::vector<int> labels = find_clusters(known, {.clusters = 4}).labels;
  EXPECT_EQ(predict(known, labels, data.points()).labels, data.labels);
  EXPECT_THROW((void)predict(known, data.labels, known), InputError);
  EXPECT_THROW((void)predict(known, labels, {known.values, 30}), InputError);
}

TEST(Cluster, AnswersForAnyTinyInput) {
  const Planted data({});
  for (int rows = 1; rows <= 9; ++rows) {
    for (int clusters = 0; clusters <= rows; ++clusters) {
      const ClusterResult result = find_clusters(data.rows(0, rows), {.clusters = clusters});
      EXPECT_EQ(std::ranges::max(result.labels) + 1, clusters > 0 ? clusters : result.clusters);
    }
  }
}

TEST(Cluster, SaysWhenItStoppedShort) {
  const Planted data({.each = 1000});
  const ClusterResult result = find_clusters(data.points(), {.clusters = 4}, {.time_limit = 1e-6});
  EXPECT_EQ(result.status, ClusterStatus::time_limit);
  EXPECT_EQ(result.labels.size(), 4000);
  EXPECT_GT(result.gap, 0.01);
}

TEST(Cluster, RefusesBadInputWithItsCause) {
  std::vector<double> values = {1, 2, 2, 4, 1, 0};
  const Points points{std::span<const double>(values), 2};
  EXPECT_TRUE(
      refusal(points, {.clusters = 3})
          .starts_with("3 clusters were asked for, but the number of distinct points is 2"));
  EXPECT_TRUE(refusal(points, {.lambda = 0.1}).starts_with("lambda and ridge need"));
  EXPECT_TRUE(refusal(points, {.model = Model::additive, .basis_size = 9}).ends_with("1 to 8"));
  const std::vector<float> wide(2'000'000, 1);
  EXPECT_TRUE(refusal({std::span(wide), wide.size()}, {}).starts_with("there are 2000000 columns"));
  values[3] = NAN;
  EXPECT_TRUE(refusal(points, {}).starts_with("row 2, column 2 holds NaN"));
}

}  // namespace
}  // namespace coterie
