#include "groups/inference/sampler.hpp"

#include <algorithm>
#include <cmath>

#include "core/blocks.hpp"
#include "groups/inference/moves.hpp"

namespace coterie::groups {
namespace {

/// The share of the work that is spent forgetting the start.
constexpr double kBurnIn = 0.3;
/// Snapshots that each chain takes after that, as far as the work between two pays for one.
constexpr Work kFewestSnapshots = 10;
constexpr Work kMostSnapshots = 100;
constexpr Work kSnapshotWorkPerRow = 100;
constexpr double kStray = 0.02;

/// Work goes where the doubt is: a vertex is listed by how many of its groups may be false.
std::vector<Vertex> pivots_for(const PairGraph& graph, std::span<const Group> start) {
  std::vector<double> doubt(graph.piece().subsets.vertices());
  for (const Group& group : start) {
    for (const Member member : group.members) doubt[member] += 1 - group.confidence.value_or(0);
  }
  std::vector<Vertex> pivots;
  for (Vertex vertex = 0; vertex < doubt.size(); ++vertex) {
    const auto times = static_cast<std::size_t>(1 + (8 * doubt[vertex]));
    pivots.insert(pivots.end(), std::min(times, Mover::kBusiestPivot), vertex);
  }
  return pivots;
}

/// Makes Metropolis–Hastings steps until the state's work reaches `until`.
void walk(State& state, Mover& mover, Work until, const Budget& budget) {
  while (state.work < until && !budget.stopped()) {
    if (!mover.propose()) continue;
    const Move& move = mover.move();
    float gain = 0;
    for (const auto& [group, amount] : move.steps) gain += state.gain(group, amount);
    if (mover.random().uniform() > move.hastings * std::exp(gain)) continue;
    for (const auto& [group, amount] : move.steps) state.shift(group, amount);
  }
}

/// A chain's beliefs, with sums over its snapshots in place of means.
std::vector<Belief> run_chain(State state, std::span<const Vertex> pivots, Work snapshots,
                              const Budget& budget, std::uint64_t seed) {
  Mover mover(state, pivots, seed);
  const auto total = static_cast<double>(budget.left());
  std::vector<std::pair<float, float>> sums;
  for (Work snapshot = 1; snapshot <= snapshots && !budget.stopped(); ++snapshot) {
    const double done = kBurnIn + ((1 - kBurnIn) * snapshot / snapshots);
    walk(state, mover, static_cast<Work>(done * total), budget);
    sums.resize(state.candidates());
    for (Vertex vertex = 0; vertex < state.graph().piece().subsets.vertices(); ++vertex) {
      for (const Candidate group : state.groups_of(vertex)) {
        if (state.members(group).front() != vertex) continue;
        ++sums[group].first;
        const double weight = state.weight(group);
        if (weight > 1) sums[group].second += std::log(static_cast<float>(weight));
      }
    }
  }
  std::vector<Belief> beliefs;
  for (Candidate group = 0; group < sums.size(); ++group) {
    if (sums[group].first == 0) continue;
    const auto members = state.members(group);
    beliefs.push_back({.members = {members.begin(), members.end()},
                       .share = sums[group].first,
                       .log_weight = sums[group].second});
  }
  return beliefs;
}

}  // namespace

std::vector<Belief> sample(const PairGraph& graph, OddsNetwork prior, std::span<const Group> start,
                           std::span<const Group> relaxed, int chains, const Budget& budget,
                           std::uint64_t seed) {
  const std::vector<Vertex> pivots = pivots_for(graph, start);
  const Work snapshots =
      std::clamp(budget.left() / (kSnapshotWorkPerRow * graph.piece().subsets.rows()),
                 kFewestSnapshots, kMostSnapshots);
  std::vector<std::vector<Belief>> parts(chains);
  for_each_block(chains, 1, [&](std::size_t chain, std::size_t) {
    parts[chain] =
        run_chain(State(graph, prior, start), pivots, snapshots, budget, (seed * chains) + chain);
  });

  std::vector<Belief> beliefs;
  KeyTable places(parts.front().size());
  const auto belief_in = [&](const std::vector<Vertex>& members) -> Belief& {
    const Key key = graph.key(members);
    if (places.find(key) == KeyTable::kAbsent) {
      places.insert(key, beliefs.size());
      beliefs.push_back({.members = members});
    }
    return beliefs[places.find(key)];
  };
  for (const Group& group : start) {
    Belief& belief = belief_in(group.members);
    belief.start += group.weight;
    belief.glance = group.confidence.value_or(0);
  }
  for (const Group& group : relaxed.empty() ? start : relaxed) {
    if (group.weight > kStray) belief_in(group.members).relaxed += group.weight;
  }
  for (const std::vector<Belief>& part : parts) {
    for (const Belief& sums : part) {
      Belief& belief = belief_in(sums.members);
      belief.share += sums.share;
      belief.log_weight += sums.log_weight;
    }
  }
  for (Belief& belief : beliefs) {
    if (belief.share > 0) belief.log_weight /= belief.share;
    belief.share /= chains * snapshots;
  }
  std::erase_if(beliefs, [](const Belief& belief) {
    return std::max({belief.start, belief.relaxed, belief.share}) < kStray;
  });
  return beliefs;
}

}  // namespace coterie::groups
