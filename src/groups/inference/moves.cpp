#include "groups/inference/moves.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>

namespace coterie::groups {
namespace {

/// A move that makes more new pairs than this would never be accepted.
constexpr std::size_t kMostNewPairs = 10;
constexpr Work kProposalWork = 30;
constexpr float kChanceAlone = 0.25F;
constexpr float kChanceOfOne = 0.2F;
constexpr float kChanceOfMost = 0.2F;

/// The chance that Mover::scale draws `amount` when it can draw up to `most`.
float chance_of(double amount, double most) {
  if (most == 1) return 1;
  const float spread =
      std::log1p(static_cast<float>(1 / amount)) / std::log(static_cast<float>(most + 1));
  return (amount == 1 ? kChanceOfOne : 0) + (amount == most ? kChanceOfMost : 0) +
         ((1 - kChanceOfOne - kChanceOfMost) * spread);
}

/// The chance of choosing a source of `size` members, a mover in it and a target, among `held`
/// groups.
float chance_of_choice(float held, std::size_t size, bool alone) {
  const float target = ((1 - kChanceAlone) / held) + (alone ? kChanceAlone : 0);
  return target / (held * static_cast<float>(size - 1));
}

}  // namespace

bool Mover::take(Candidate group) {
  if (group == KeyTable::kAbsent || state_->weight(group) == 0) return false;
  move_.steps.push_back({.group = group, .amount = -1});
  return true;
}

bool Mover::give(Candidate group) {
  move_.steps.push_back({.group = group, .amount = 1});
  return true;
}

/// Counts have heavy tails, so a move is made once, as often as it can be, or log-uniformly
/// between.
void Mover::scale() {
  double most = std::numeric_limits<double>::infinity();
  double most_back = most;
  for (const auto& [group, sign] : move_.steps) {
    double& bound = sign < 0 ? most : most_back;
    bound = std::min(bound, state_->weight(group));
  }
  double amount = 1;
  if (most > 1) {
    const float draw = random_.uniform();
    if (draw < kChanceOfMost) amount = most;
    if (draw > kChanceOfMost + kChanceOfOne) {
      amount = std::min(most, std::floor(std::pow(most + 1, random_.uniform())));
    }
  }
  move_.hastings = chance_of(amount, most_back + amount) / chance_of(amount, most);
  for (Move::Step& step : move_.steps) step.amount *= amount;
}

Candidate Mover::toggled(Side side) {
  const bool leaves = std::ranges::find(side.members, mover_) != side.members.end();
  const Candidate known = state_->find(side.key ^ state_->graph().key(mover_),
                                       leaves ? side.members.size() - 1 : side.members.size() + 1);
  if (known != KeyTable::kAbsent) return known;
  scratch_.clear();
  std::ranges::set_symmetric_difference(side.members, std::span(&mover_, 1),
                                        std::back_inserter(scratch_));
  return state_->add(scratch_);
}

bool Mover::as_pairs(std::span<const Vertex> others) {
  return others.size() < 2 || random_.below(3) != 0;
}

bool Mover::start_meeting(std::span<const Vertex> others) {
  const PairGraph& graph = state_->graph();
  if (as_pairs(others)) {
    if (others.size() > kMostNewPairs) return false;
    for (const Vertex other : others) give(graph.row(mover_, other));
    return true;
  }
  const Side side{.members = others, .key = graph.key(others)};
  return take(state_->find(side.key, others.size())) && give(toggled(side));
}

bool Mover::stop_meeting(std::span<const Vertex> others) {
  const PairGraph& graph = state_->graph();
  if (as_pairs(others)) {
    return std::ranges::all_of(others,
                               [&](Vertex other) { return take(graph.row(mover_, other)); });
  }
  const Key key = graph.key(others);
  if (!take(state_->find(key ^ graph.key(mover_), others.size() + 1))) return false;
  const Candidate without = state_->find(key, others.size());
  return give(without == KeyTable::kAbsent ? state_->add(others) : without);
}

bool Mover::propose() {
  State& state = *state_;
  const PairGraph& graph = state.graph();
  state.work += kProposalWork;
  const Vertex& pivot = pivots_[random_.below(pivots_.size())];
  const std::span<const Candidate> held = state.groups_of(pivot);
  const Candidate from = held[random_.below(held.size())];
  const Candidate drawn =
      random_.uniform() < kChanceAlone ? from : held[random_.below(held.size())];
  const bool alone = drawn == from;
  const auto target = [&] { return alone ? std::span(&pivot, 1) : state.members(drawn); };

  const std::size_t from_size = state.members(from).size();
  mover_ = state.members(from)[random_.below(from_size - 1)];
  if (mover_ == pivot) mover_ = state.members(from).back();
  if (alone && from_size == 2) return false;
  // This also fails if the mover is in the target already.
  for (const Vertex member : target()) {
    if (member != pivot && graph.row(mover_, member) == KeyTable::kAbsent) return false;
  }
  const Key target_key = alone ? graph.key(pivot) : state.key(drawn);
  if ((target_key ^ graph.key(mover_)) == state.key(from)) return false;

  move_.steps.clear();
  const std::size_t target_size = target().size();
  state.work += kProposalWork + static_cast<Work>(4 * (from_size + target_size));
  joined_.clear();
  std::ranges::set_difference(target(), state.members(from), std::back_inserter(joined_));
  if (!stop_meeting(joined_)) return false;
  left_.clear();
  std::ranges::set_difference(state.members(from), target(), std::back_inserter(left_));
  std::erase(left_, mover_);
  if (!start_meeting(left_)) return false;

  const std::size_t at_pivot = move_.steps.size();
  take(from);
  if (!alone) take(drawn);
  give(toggled({.members = target(), .key = target_key}));
  if (from_size > 2) give(toggled({.members = state.members(from), .key = state.key(from)}));
  scale();
  auto after = static_cast<float>(held.size());
  for (const auto& [group, amount] : std::span(move_.steps).subspan(at_pivot)) {
    if (state.weight(group) == 0) ++after;
    if (state.weight(group) + amount == 0) --after;
  }
  move_.hastings *= chance_of_choice(after, target_size + 1, from_size == 2) /
                    chance_of_choice(static_cast<float>(held.size()), from_size, alone);
  state.work += 2 * kProposalWork;
  return true;
}

}  // namespace coterie::groups
