#include "lasso/working_set.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <random>
#include <span>

#include "lasso/group_lasso.hpp"
#include "linalg/vectors.hpp"

namespace coterie {
namespace {

constexpr std::size_t kMemory = 5;  // sweeps between extrapolations
constexpr int kMaxCycles = 60;
constexpr std::size_t kMaxKeptAtoms = 512;  // a whole batch holds its Gram matrices at once

/// What a proximal step on one group needs.
struct Step {
  std::uint32_t group = 0;
  float length =
      0;  ///< 1/L, where L bounds the eigenvalues of the group's block of the Gram matrix.
  float damping = 0;  ///< 1/(1 + μ/L)
};

/// Gershgorin's bound is exact for an orthonormal group, and so is the step.
std::vector<Step> plan_steps(const WorkingSet& set) {
  std::vector<Step> steps;
  steps.reserve(set.groups.size());
  for (std::uint32_t group = 0; group < set.groups.size(); ++group) {
    const std::size_t first = group * set.q;
    float bound = 0;
    for (std::size_t i = first; i < first + set.q; ++i) {
      float sum = 0;
      for (const float entry : set.gram.row(i).subspan(first, set.q)) sum += std::abs(entry);
      bound = std::max(bound, sum);
    }
    const float length = bound > 0 ? 1 / bound : 0;
    steps.push_back({.group = group, .length = length, .damping = 1 / (1 + (set.ridge * length))});
  }
  return steps;
}

/// Neighbouring points are nearly parallel. On such atoms a fixed order of steps can take many
/// times the sweeps of a random one.
void shuffle(std::span<Step> steps, std::minstd_rand& engine) {
  for (std::size_t size = steps.size(); size > 1; --size) {
    std::swap(steps[size - 1], steps[(engine() * std::uint64_t{size}) >> 31U]);
  }
}

/// One proximal step on each group. Q is fixed so that a group's q rows are applied in one pass.
template <std::size_t Q>
void sweep_groups(WorkingSet& set, std::span<const Step> steps) {
  const std::size_t size = set.gram.columns() / kLanes * kLanes;
  float* correlation = set.correlation.data();
  for (const auto [g, length, damping] : steps) {
    float* beta = &set.beta[g * Q];
    std::array<float, Q> change{};
    float square = 0;
    bool idle = true;
    for (std::size_t k = 0; k < Q; ++k) {
      change[k] = beta[k] + (length * correlation[(g * Q) + k]);
      square += change[k] * change[k];
      idle = idle && beta[k] == 0;
    }
    const float threshold = set.lambda * length;
    const bool vanishes = square <= threshold * threshold;
    if (idle && vanishes) continue;
    for (std::size_t k = 0; k < Q; ++k) {
      // Each step waits for the last, so a root and a quotient are worth avoiding.
      const float pull = Q == 1 ? std::copysign(threshold, change[k])
                                : change[k] * (threshold / std::sqrt(square));
      const float next = vanishes ? 0 : damping * (change[k] - pull);
      change[k] = next - beta[k];
      beta[k] = next;
    }
    const float* rows = &set.gram(g * Q, 0);
#pragma omp simd
    for (std::size_t i = 0; i < size; ++i) {
      float value = correlation[i];
      for (std::size_t k = 0; k < Q; ++k) value -= change[k] * rows[(k * size) + i];
      correlation[i] = value;
    }
  }
}

template <std::size_t Q = kMaxGroupSize>
void sweep_any(WorkingSet& set, std::span<const Step> steps) {
  if (set.q == Q) {
    sweep_groups<Q>(set, steps);
  } else if constexpr (Q > 1) {
    sweep_any<Q - 1>(set, steps);
  }
}

COTERIE_VECTORISED void sweep(WorkingSet& set, std::span<const Step> steps) {
  sweep_any(set, steps);
}

COTERIE_VECTORISED void recompute_correlation(WorkingSet& set) {
  std::ranges::copy(set.target, set.correlation.begin());
  for (std::size_t i = 0; i < set.beta.size(); ++i) {
    if (set.beta[i] != 0) add_scaled(set.correlation, -set.beta[i], set.gram.row(i));
  }
}

/// The affine combination of the iterates that makes their successive differences least.
/// `history` holds kMemory + 1 iterates, and is overwritten.
COTERIE_VECTORISED void extrapolate(Matrix<float>& history, std::span<float> beta) {
  constexpr double kDamping = 1e-6;
  for (std::size_t i = 0; i < kMemory; ++i) add_scaled(history.row(i), -1.0F, history.row(i + 1));
  std::array<std::array<double, kMemory + 1>, kMemory> system{};
  for (std::size_t i = 0; i < kMemory; ++i) {
    for (std::size_t j = 0; j <= i; ++j) {
      system[i][j] = system[j][i] = dot(history.row(i), history.row(j));
    }
    system[i][i] *= 1 + kDamping;
    system[i][kMemory] = 1;
  }
  for (std::size_t i = 0; i < kMemory; ++i) {
    if (!(system[i][i] > 0)) return;
    scale(system[i], 1 / system[i][i]);
    for (std::size_t j = 0; j < kMemory; ++j) {
      if (j != i) add_scaled(system[j], -system[j][i], system[i]);
    }
  }
  double total = 0;
  for (const auto& equation : system) total += equation[kMemory];
  double earlier = 0;
  for (std::size_t i = 1; i < kMemory; ++i) {
    earlier += system[i - 1][kMemory] / total;
    add_scaled(beta, static_cast<float>(earlier), history.row(i));
  }
}

}  // namespace

Duality WorkingSet::duality() const {
  Duality sums{.lambda = lambda, .ridge = ridge, .energy = energy};
  for (std::size_t first = 0; first < beta.size(); first += q) {
    float square = 0;
    float plain = 0;
    float ridged = 0;
    for (std::size_t i = first; i < first + q; ++i) {
      const float gradient = correlation[i] - (ridge * beta[i]);
      square += beta[i] * beta[i];
      plain += correlation[i] * correlation[i];
      ridged += gradient * gradient;
      sums.fit += static_cast<double>(beta[i]) * target[i];
      sums.slope += static_cast<double>(beta[i]) * correlation[i];
    }
    sums.square += square;
    sums.length += std::sqrt(square);
    sums.add_correlation(std::sqrt(plain), std::sqrt(ridged));
  }
  return sums;
}

void WorkingSet::descend(double gap, const RunControl& control) {
  std::vector<Step> steps = plan_steps(*this);
  std::minstd_rand engine(steps.size());
  correlation.resize(gram.columns());
  Matrix<float> history(kMemory + 1, beta.size());
  std::vector<float> plain_beta;
  std::vector<float> plain_correlation;
  for (int cycle = 1;; ++cycle) {
    shuffle(steps, engine);
    std::ranges::copy(beta, history.row(0).begin());
    for (std::size_t i = 1; i <= kMemory; ++i) {
      sweep(*this, steps);
      std::ranges::copy(beta, history.row(i).begin());
    }
    const Duality before = duality();
    if (before.gap() <= gap || cycle == kMaxCycles || control.stopped()) return;
    plain_beta = beta;
    plain_correlation = correlation;
    extrapolate(history, beta);
    recompute_correlation(*this);
    if (!(duality().primal() <= before.primal())) {
      beta.swap(plain_beta);
      correlation.swap(plain_correlation);
    }
  }
}

void WorkingSet::prune() {
  std::vector<std::size_t> kept;
  kept.reserve(beta.size());
  for (std::size_t g = 0; g < groups.size(); ++g) {
    const auto block = std::span(beta).subspan(g * q, q);
    if (std::ranges::all_of(block, [](float value) { return value == 0; })) continue;
    groups[kept.size() / q] = groups[g];
    for (std::size_t k = 0; k < q; ++k) kept.push_back((g * q) + k);
  }
  groups.resize(kept.size() / q);
  const std::size_t size = kept.size() <= kMaxKeptAtoms ? kept.size() : 0;
  Matrix<float> smaller(size, size);
  for (std::size_t i = 0; i < size; ++i) {
    for (std::size_t j = 0; j < size; ++j) smaller(i, j) = gram(kept[i], kept[j]);
  }
  gram = std::move(smaller);
  for (auto* values : {&beta, &target, &correlation}) {
    for (std::size_t i = 0; i < kept.size(); ++i) (*values)[i] = (*values)[kept[i]];
    values->resize(kept.size());
  }
}

}  // namespace coterie
