#include "groups/inference/contrasts.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "groups/inference/moves.hpp"

namespace coterie::groups {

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
    contrasts_.push_back({.first = terms_.size(),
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
  constexpr float kBlur = 0.2F;
  std::vector<OddsNetwork::Input> inputs;
  std::vector<OddsNetwork::Pass> passes;
  const auto add_gradient = [&](std::size_t index, std::span<float> gradient) {
    const Contrast& contrast = contrasts_[index];
    const auto terms = std::span(terms_).subspan(contrast.first, contrast.terms);
    float gain = contrast.log_hastings;
    passes.clear();
    inputs.clear();
    // Blurring the traits keeps the network from knowing each example by them.
    std::array<float, Survey::kTraits> blur{};
    for (float& value : blur) value = kBlur * (random.uniform() - random.uniform());
    for (const Term& term : terms) {
      OddsNetwork::Input& input = inputs.emplace_back(cliques_[term.clique].features);
      for (int i = 0; i < Survey::kTraits; ++i) input[kGroupFeatures + i] += blur[i];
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

}  // namespace coterie::groups
