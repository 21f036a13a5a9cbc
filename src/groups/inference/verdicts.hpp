#pragma once

#include <span>
#include <vector>

#include "groups/inference/adam.hpp"
#include "groups/inference/network.hpp"

namespace coterie::groups {

/// Cliques that are known to be true or false, for a network that gives log-odds.
template <class Net>
struct Verdicts {
  struct Case {
    Net::Input input{};
    float offset = 0;  ///< Added to the network's output.
    bool truth = false;
  };
  std::vector<Case> cases;

  /// Adds `draws` cases drawn from those of one example, which sets the example's say in the fit.
  void draw_from(const Verdicts& example, std::size_t draws, Random& random) {
    for (std::size_t i = 0; i < draws && !example.cases.empty(); ++i) {
      cases.push_back(example.cases[random.below(example.cases.size())]);
    }
  }

  /// Logistic regression.
  void fit(std::span<float> parameters, const Schedule& schedule, Random& random,
           RunControl& control) const {
    const Net network(parameters);
    const auto add_gradient = [&](std::size_t index, std::span<float> gradient) {
      const Case& known = cases[index];
      const auto pass = network.forward(known.input);
      const float slope = sigmoid(known.offset + pass.output[0]) - (known.truth ? 1.0F : 0.0F);
      network.backward(known.input, pass, {slope}, gradient);
    };
    minimise(parameters, cases.size(), schedule, random, control, add_gradient);
  }
};

}  // namespace coterie::groups
