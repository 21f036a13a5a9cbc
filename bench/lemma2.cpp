// Lemma 2 of Yuan & Li: Lemma 1's condition holds with a probability that rises with p.
// Row 0 is a noisy sum of curves of rows 1 to 3, among 30 independent rows.

#include <array>
#include <cmath>
#include <cstdio>
#include <random>
#include <vector>

#include "coterie/guarantees.hpp"

namespace {

constexpr std::size_t kRows = 31;
constexpr int kTrials = 200;
constexpr std::array<std::size_t, 3> kSupport = {1, 2, 3};

coterie::GroupRegression draw(std::size_t p, std::mt19937_64& engine) {
  std::uniform_real_distribution<double> uniform(-1, 1);
  std::vector<double> values(kRows * p);
  for (double& value : values) value = uniform(engine);
  for (std::size_t i = 0; i < p; ++i) {
    const auto x = [&](std::size_t row) { return values[(row * p) + i]; };
    values[i] = x(1) + (2 * x(2) * x(2)) + std::sin(3 * x(3)) + x(0);
  }
  return coterie::regression_of({std::span<const double>(values), p}, 0,
                                {.model = coterie::Model::additive, .lambda = 0.15});
}

}  // namespace

int main() {
  std::mt19937_64 engine(0);
  std::puts("|    p | mean δ | Lemma 1 holds % | Proposition 1 holds % |");
  std::puts("| ---: | -----: | --------------: | --------------------: |");
  for (std::size_t p = 50; p <= 1600; p *= 2) {
    double delta = 0;
    int recovered = 0;
    int certified = 0;
    for (int trial = 0; trial < kTrials; ++trial) {
      const coterie::GroupRegression regression = draw(p, engine);
      const coterie::RecoveryCondition condition = coterie::check_recovery(regression, kSupport);
      delta += condition.delta;
      recovered += condition.holds;
      certified += coterie::certify_support(regression, kSupport).holds;
    }
    std::printf("| %4zu | %6.2f | %15.1f | %21.1f |\n", p, delta / kTrials,
                100.0 * recovered / kTrials, 100.0 * certified / kTrials);
  }
}
