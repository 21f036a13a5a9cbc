#include "groups/units.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <vector>

#include "core/random.hpp"

namespace coterie::groups {
namespace {

std::vector<double> scaled(std::vector<double> weights, double scale) {
  for (double& weight : weights) weight *= scale;
  return weights;
}

TEST(Units, FindsTheDigitsOfRoundedWeightsAtAnyScale) {
  Random random(0);
  for (int trial = 0; trial < 200; ++trial) {
    // Two weights in the lowest decade often share a factor.
    std::vector<double> weights;
    for (int i = 0; i < 40; ++i) {
      const double weight = i < 2 ? 0.01 + (0.09 * random.uniform()) : 0.1 + (3 * random.uniform());
      weights.push_back(std::stod(fmt::format("{:.6g}", weight)));
    }
    const Units plain(weights);
    EXPECT_DOUBLE_EQ(plain.precision(), 3e-5) << trial;
    const std::vector<double> others = scaled(weights, std::exp(40 * (random.uniform() - 0.5)));
    const Units other(others);
    EXPECT_EQ(other.precision(), plain.precision()) << trial;
    EXPECT_EQ(other.count(others[5]), plain.count(weights[5])) << trial;
    const auto share = [](const Units& units, double weight) {
      return units.decade(units.count(weight)) / units.count(weight);
    };
    EXPECT_NEAR(share(other, others[5]), share(plain, weights[5]), 1e-12) << trial;
  }
}

TEST(Units, TakesComputedWeightsAsExact) {
  Random random(1);
  for (int trial = 0; trial < 200; ++trial) {
    std::vector<double> weights(5);
    for (double& weight : weights) {
      weight = std::exp(trial * 0.2 * random.uniform()) + random.uniform();
    }
    const Units units(weights);
    EXPECT_FALSE(units.whole() || units.rounded()) << trial;
    for (const double weight : weights) EXPECT_EQ(units.weight(units.count(weight)), weight);
  }
}

TEST(Units, KeepsLongCountsExact) {
  const std::vector<double> lists[] = {{333'333, 500'000, 1'333'330},
                                       {20'002, 20'000},
                                       {12'345, 12'344, 120'000, 130'000, 150'000},
                                       {12'345, 12'344, 2.5}};
  for (const std::vector<double>& weights : lists) {
    EXPECT_TRUE(Units(weights).whole()) << weights[0];
  }
  for (const double scale : {1e-9, 0.5, 1 / 360'038.0, 1e12}) {
    const Units units(scaled({120'002, 120'000, 5, 7, 11, 13}, scale));
    EXPECT_TRUE(units.whole()) << scale;
    EXPECT_EQ(units.count(120'002 * scale), 120'002) << scale;
  }
}

TEST(Units, KnowsSinglePrecision) {
  std::vector<double> weights;
  for (int count = 1; count < 20; ++count) weights.push_back(static_cast<float>(0.1 * count));
  EXPECT_DOUBLE_EQ(Units(weights).precision(), 3e-6);
}

}  // namespace
}  // namespace coterie::groups
