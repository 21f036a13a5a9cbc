#pragma once

#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include "core/random.hpp"
#include "core/run_control.hpp"

namespace coterie::groups {

struct Schedule {
  int steps = 0;
  float rate = 0;   ///< The first step size. It falls to zero in a straight line.
  float decay = 0;  ///< The pull of the parameters towards `anchor`.
  std::span<const float> anchor;
};

/// Minimises a mean loss over cases by Adam with decoupled decay (Loshchilov & Hutter 2019).
/// add_gradient(case, gradient) adds that of one case's loss at the current parameters.
template <class AddGradient>
void minimise(std::span<float> parameters, std::size_t cases, const Schedule& schedule,
              Random& random, RunControl& control, AddGradient&& add_gradient) {
  constexpr int kBatch = 256;
  std::vector<float> gradient(parameters.size());
  std::vector<float> mean(parameters.size());
  std::vector<float> square(parameters.size());
  float unseen = 1;
  for (int step = 0; step < schedule.steps && cases > 0 && !control.stopped(); ++step) {
    gradient.assign(parameters.size(), 0);
    for (int i = 0; i < kBatch; ++i) add_gradient(random.below(cases), gradient);
    unseen *= 0.99F;
    const float rate = schedule.rate * static_cast<float>(schedule.steps - step) /
                       static_cast<float>(schedule.steps);
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      // The small constants keep idle parameters away from slow subnormal numbers.
      mean[i] += 0.1F * (gradient[i] - mean[i] + 1e-12F);
      square[i] += 0.01F * ((gradient[i] * gradient[i]) - square[i] + 1e-4F);
      const float offset = parameters[i] - (schedule.anchor.empty() ? 0 : schedule.anchor[i]);
      parameters[i] -=
          rate * ((mean[i] / std::sqrt(square[i] / (1 - unseen))) + (schedule.decay * offset));
    }
    control.advance();
  }
}

}  // namespace coterie::groups
