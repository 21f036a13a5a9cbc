#include "groups/learning/contrasts.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "groups/inference/moves.hpp"
#include "groups/learning/blur.hpp"

namespace coterie::groups {
namespace {

/// Of the cliques. A contrast involves about four.
constexpr Key kOneInHeldOut = 24;

}  // namespace

void Contrasts::add(const PairGraph& graph, std::span<const Group> truth, std::size_t moves,
                    const Budget& budget, std::uint64_t seed) {
  const std::vector<float> unused(OddsNetwork::kParameters);
  State state(graph, OddsNetwork(unused), truth);
  std::vector<Vertex> pivots;
  for (Vertex vertex = 0; vertex < graph.piece().subsets.vertices(); ++vertex) {
    const std::size_t held = state.groups_of(vertex).size();
    pivots.insert(pivots.end(), std::min(2 + held, Mover::kBusiestPivot), vertex);
  }
  Mover mover(state, pivots, seed);
  std::vector<std::uint32_t> place;
  while (moves > 0 && state.work < budget.left()) {
    if (!mover.propose()) continue;
    --moves;
    const Move& move = mover.move();
    const bool held = hold_out_ && std::ranges::any_of(move.steps, [&](const Move::Step& step) {
                        return state.key(step.group) % kOneInHeldOut == 0;
                      });
    (held ? held_out_ : contrasts_)
        .push_back({.first = terms_.size(),
                    .terms = move.steps.size(),
                    .log_hastings = std::log(move.hastings)});
    place.resize(state.candidates(), KeyTable::kAbsent);
    for (const auto& [group, amount] : move.steps) {
      if (place[group] == KeyTable::kAbsent) {
        place[group] = cliques_.size();
        cliques_.push_back(graph.describe(state.members(group)));
      }
      const double capacity = cliques_[place[group]].capacity;
      Term& term = terms_.emplace_back(Term{.clique = place[group]});
      std::ranges::transform(weight_terms(state.weight(group) + amount, capacity),
                             weight_terms(state.weight(group), capacity), term.change.begin(),
                             std::minus());
    }
  }
}

void Contrasts::fit(std::span<float> parameters, const Schedule& schedule, Random& random,
                    RunControl& control) const {
  const OddsNetwork network(parameters);
  std::vector<OddsNetwork::Input> inputs;
  std::vector<OddsNetwork::Pass> passes;
  const auto add_gradient = [&](std::size_t index, std::span<float> gradient) {
    const Contrast& contrast = contrasts_[index];
    const auto terms = std::span(terms_).subspan(contrast.first, contrast.terms);
    float gain = contrast.log_hastings;
    passes.clear();
    inputs.clear();
    const Blur blur(random);
    for (const Term& term : terms) {
      OddsNetwork::Input& input = inputs.emplace_back(cliques_[term.clique].features);
      blur.add_to(std::span(input).subspan(kGroupFeatures));
      passes.push_back(network.forward(input));
      gain += dot(passes.back().output, term.change);
    }
    // The loss is log(1 + exp(gain)).
    const float slope = sigmoid(gain);
    if (slope < 1e-4F) return;
    for (std::size_t i = 0; i < terms.size(); ++i) {
      Odds slopes = terms[i].change;
      for (float& value : slopes) value *= slope;
      network.backward(inputs[i], passes[i], slopes, gradient);
    }
  };
  minimise(parameters, contrasts_.size(), schedule, random, control, add_gradient);
}

double Contrasts::held_out_loss(std::span<const float> parameters) const {
  const OddsNetwork network(parameters);
  double loss = 0;
  for (const Contrast& contrast : held_out_) {
    float gain = contrast.log_hastings;
    for (const Term& term : std::span(terms_).subspan(contrast.first, contrast.terms)) {
      gain += dot(network.forward(cliques_[term.clique].features).output, term.change);
    }
    loss += surprise(-gain);
  }
  return loss;
}

}  // namespace coterie::groups
