#pragma once

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "groups/inference/network.hpp"
#include "groups/learning/adam.hpp"
#include "groups/learning/blur.hpp"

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

  /// Moves one case in `one_in` to `others`.
  void set_aside(std::size_t one_in, Verdicts& others, Random& random) {
    std::vector<Case> kept;
    for (const Case& known : cases) {
      (random.below(one_in) == 0 ? others.cases : kept).push_back(known);
    }
    cases = std::move(kept);
  }

  /// Adds `draws` cases drawn from those of one example, which sets the example's say in the fit.
  void draw_from(const Verdicts& example, std::size_t draws, Random& random) {
    for (std::size_t i = 0; i < draws && !example.cases.empty(); ++i) {
      cases.push_back(example.cases[random.below(example.cases.size())]);
    }
  }

  [[nodiscard]] double loss(std::span<const float> parameters) const {
    const Net network(parameters);
    double sum = 0;
    for (const Case& known : cases) {
      const float log_odds = known.offset + network.forward(known.input).output[0];
      sum += surprise(known.truth ? log_odds : -log_odds);
    }
    return sum;
  }

  /// Logistic regression. The inputs from `traits` on, if it is given, are a survey's.
  void fit(std::span<float> parameters, std::optional<std::size_t> traits, const Schedule& schedule,
           Random& random, RunControl& control) const {
    const Net network(parameters);
    const auto add_gradient = [&](std::size_t index, std::span<float> gradient) {
      Case known = cases[index];
      if (traits) Blur(random).add_to(std::span(known.input).subspan(*traits));
      const auto pass = network.forward(known.input);
      const float slope = sigmoid(known.offset + pass.output[0]) - (known.truth ? 1.0F : 0.0F);
      network.backward(known.input, pass, {slope}, gradient);
    };
    minimise(parameters, cases.size(), schedule, random, control, add_gradient);
  }
};

}  // namespace coterie::groups
