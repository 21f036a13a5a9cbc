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

std::vector<Group> all_pairs(const Piece& piece) {
  std::vector<Group> groups;
  for (Row row = 0; row < piece.subsets.rows(); ++row) {
    const std::span<const Vertex> pair = piece.subsets[row];
    groups.push_back({.members = {pair.begin(), pair.end()}, .weight = piece.counts[row]});
  }
  return groups;
}

double log_probability(const PairGraph& graph, OddsNetwork prior, std::span<const Group> groups) {
  double sum = 0;
  for (const Group& group : groups) {
    const Description description = graph.describe(group.members);
    sum += dot(prior.forward(description.features).output,
               weight_terms(group.weight, description.capacity));
  }
  return sum;
}

/// One belief for each clique of the start, the relaxation and the chains, with sums for means.
std::vector<Belief> merge(const PairGraph& graph, std::span<const Group> start,
                          std::span<const Group> relaxed,
                          std::span<const std::vector<Belief>> chains) {
  std::vector<Belief> beliefs;
  KeyTable places(chains.front().size());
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
  for (const Group& group : relaxed) {
    if (group.weight > kStray) belief_in(group.members).relaxed += group.weight;
  }
  for (std::size_t chain = 0; chain < chains.size(); ++chain) {
    for (const Belief& sums : chains[chain]) {
      Belief& belief = belief_in(sums.members);
      belief.share += sums.share;
      belief.lead += chain % 2 == 0 ? sums.share : -sums.share;
      belief.log_weight += sums.log_weight;
    }
  }
  return beliefs;
}

}  // namespace

Samples sample(const PairGraph& graph, OddsNetwork prior, std::span<const Group> start,
               std::span<const Group> relaxed, int chains, const Budget& budget,
               std::uint64_t seed) {
  const std::vector<Group> pairs = all_pairs(graph.piece());
  Samples samples{
      .work = static_cast<double>(budget.left()),
      .from_pairs = log_probability(graph, prior, pairs) > log_probability(graph, prior, start)};
  const std::vector<Vertex> pivots = pivots_for(graph, start);
  const Work snapshots =
      std::clamp(budget.left() / (kSnapshotWorkPerRow * graph.piece().subsets.rows()),
                 kFewestSnapshots, kMostSnapshots);
  std::vector<std::vector<Belief>> parts(chains);
  for_each_block(chains, 1, [&](std::size_t chain, std::size_t) {
    State state(graph, prior, samples.from_pairs && chain % 2 == 1 ? pairs : start);
    parts[chain] = run_chain(std::move(state), pivots, snapshots, budget, (seed * chains) + chain);
  });

  const auto taken = static_cast<double>(chains * snapshots);
  for (Belief& belief : merge(graph, start, relaxed.empty() ? start : relaxed, parts)) {
    if (belief.share > 0) belief.log_weight /= belief.share;
    belief.share /= taken;
    belief.lead /= taken / 2;
    if (std::max({belief.start, belief.relaxed, belief.share}) < kStray) {
      samples.strays += belief.share;
    } else {
      samples.beliefs.push_back(std::move(belief));
    }
  }
  return samples;
}

Samples unsampled(std::span<const Group> start) {
  Samples samples;
  for (const Group& group : start) {
    const double confidence = group.confidence.value_or(0);
    samples.beliefs.push_back({.members = group.members,
                               .share = confidence,
                               .start = group.weight,
                               .glance = confidence,
                               .relaxed = 1});
  }
  return samples;
}

void add_pairs(const PairGraph& graph, std::vector<Belief>& beliefs) {
  const Subsets& pairs = graph.piece().subsets;
  std::vector<bool> listed(pairs.rows());
  for (const Belief& belief : beliefs) {
    if (belief.members.size() == 2) listed[graph.row(graph.key(belief.members))] = true;
  }
  for (Row row = 0; row < pairs.rows(); ++row) {
    if (!listed[row]) beliefs.push_back({.members = {pairs[row][0], pairs[row][1]}});
  }
}

}  // namespace coterie::groups
