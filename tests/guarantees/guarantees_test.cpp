#include "coterie/guarantees.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>

#include "coterie/error.hpp"
#include "subspaces/planted.hpp"

namespace coterie {
namespace {

constexpr std::array<std::size_t, 2> kSupport = {0, 1};

/// z = Ψ_T·β̄ + noise, over ten groups of independent atoms.
struct Case {
  GroupRegression regression;
  std::vector<double> reference;

  Case(std::size_t p, std::size_t q, Random& random) {
    const auto atoms = bell_matrix(10 * q, p, random);
    const auto beta = bell_matrix(1, 2 * q, random);
    auto target = bell_matrix(1, p, random);
    scale(target.row(0), random.uniform());
    for (std::size_t i = 0; i < 2 * q; ++i) add_scaled(target.row(0), beta(0, i), atoms.row(i));
    reference.assign(beta.values().begin(), beta.values().end());
    regression = {.target = {target.values().begin(), target.values().end()},
                  .atoms = {atoms.values().begin(), atoms.values().end()},
                  .q = q,
                  .lambda = 0.02 + (0.4 * random.uniform())};
  }

  /// The minimiser over all groups, by plain proximal gradient steps.
  [[nodiscard]] std::vector<double> minimiser() const {
    const auto& [target, atoms, q, lambda] = regression;
    constexpr double kStep = 0.25;
    const std::size_t p = target.size();
    const auto atom = [&](std::size_t i) { return std::span(atoms).subspan(i * p, p); };
    std::vector<double> beta(10 * q);
    for (int iteration = 0; iteration < 250; ++iteration) {
      std::vector<double> residual = target;
      for (std::size_t i = 0; i < beta.size(); ++i) add_scaled(residual, -beta[i], atom(i));
      for (std::size_t i = 0; i < beta.size(); ++i) beta[i] += kStep * dot(atom(i), residual) / p;
      for (std::size_t first = 0; first < beta.size(); first += q) {
        const auto group = std::span(beta).subspan(first, q);
        scale(group, std::max(1 - (kStep * lambda / norm(group)), 0.0));
      }
    }
    return beta;
  }
};

TEST(Guarantees, HoldForTheMinimiserOfAnIndependentSolver) {
  Random random(0);
  int certified = 0;
  int recovered = 0;
  constexpr int kTrials = 120;
  for (int trial = 0; trial < kTrials; ++trial) {
    const std::size_t q = 1 + (trial % 3);
    const Case one(60 + random.below(100), q, random);
    std::vector<double> beta = one.minimiser();
    const bool vanishes = norm(std::span(beta).subspan(2 * q)) == 0;

    const SupportCertificate certificate = certify_support(one.regression, kSupport);
    certified += certificate.holds;
    ASSERT_TRUE(vanishes || !certificate.holds);
    ASSERT_TRUE(!vanishes || certificate.correlation - certificate.slack <= one.regression.lambda);
    EXPECT_LT(certificate.slack, 0.01);

    const RecoveryCondition condition = check_recovery(one.regression, kSupport, one.reference);
    if (!condition.holds) continue;
    ++recovered;
    ASSERT_TRUE(vanishes);
    add_scaled(beta, -1.0, one.reference);
    for (const std::size_t group : kSupport) {
      ASSERT_LE(norm(std::span(beta).subspan(group * q, q)), condition.error_bound);
    }
  }
  EXPECT_GT(recovered, 20);
  EXPECT_GT(certified, recovered);
  EXPECT_LT(certified, kTrials);
}

TEST(Guarantees, LemmaOneHoldsMoreOftenInMoreDimensions) {
  Random random(0);
  const auto count = [&](std::size_t p) {
    int holds = 0;
    for (int trial = 0; trial < 40; ++trial) {
      holds += check_recovery(Case(p, 2, random).regression, kSupport).holds;
    }
    return holds;
  };
  const int middling = count(100);
  EXPECT_LT(count(20), middling);
  EXPECT_LT(middling, count(2000));
}

TEST(Guarantees, LemmaOneOnACaseSolvedByHand) {
  // Divided by √p = 2: Ψ = (e₁, e₂, 0.3e₁ − 0.4e₂ + e₃) and z = e₁ + e₂ + 0.06e₃.
  GroupRegression regression{.target = {2, 2, 0.12, 0},
                             .atoms = {2, 0, 0, 0, 0, 2, 0, 0, 0.6, -0.8, 2, 0},
                             .lambda = 0.21};
  const RecoveryCondition condition = check_recovery(regression, kSupport);
  EXPECT_TRUE(condition.holds);
  EXPECT_NEAR(condition.delta, 0.3, 1e-12);
  EXPECT_NEAR(condition.noise, 0.06, 1e-12);
  EXPECT_NEAR(condition.error_bound, 0.21, 1e-12);
  regression.lambda = 0.19;
  EXPECT_FALSE(check_recovery(regression, kSupport).holds);
  EXPECT_THROW((void)check_recovery(regression, std::array<std::size_t, 1>{3}), InputError);
}

TEST(Guarantees, CertifyThatAPointUsesOnlyItsOwnSubspace) {
  const Planted data({.clusters = 2, .each = 30, .noise = 0.01});
  const ClusterOptions options{.clusters = 2, .model = Model::additive, .gap = 1e-5};
  const GroupRegression regression = regression_of(data.points(), 0, options);
  std::array<std::vector<std::size_t>, 2> clusters;
  for (std::size_t row = 1; row < 60; ++row) clusters.at(data.labels[row]).push_back(row);
  EXPECT_TRUE(certify_support(regression, clusters[0]).holds);
  EXPECT_FALSE(certify_support(regression, clusters[1]).holds);
  EXPECT_FALSE(check_recovery(regression, clusters[0]).holds);  // Σ is singular
}

}  // namespace
}  // namespace coterie
