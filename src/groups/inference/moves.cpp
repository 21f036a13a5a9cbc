#include "groups/inference/moves.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <limits>

namespace coterie::groups {
namespace {

/// A move that makes more new pairs than this would never be accepted.
constexpr std::size_t kMostNewPairs = 10;
constexpr Work kProposalWork = 30;
constexpr std::size_t kOneInFlip = 4;
constexpr std::size_t kOneInAlone = 4;
constexpr float kChanceAlone = 1.0F / kOneInAlone;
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

/// The chance that Mover::partner draws a given one, at a vertex of `held` groups.
float chance_of_partner(float held, bool alone) {
  return ((1 - kChanceAlone) / held) + (alone ? kChanceAlone : 0);
}

/// The chance of choosing a source of `size` members, a mover in it and a target, among `held`
/// groups.
float chance_of_choice(float held, std::size_t size, bool alone) {
  return chance_of_partner(held, alone) / (held * static_cast<float>(size - 1));
}

}  // namespace

std::size_t Mover::pick(std::size_t choices) {
  const auto product = static_cast<__uint128_t>(bits_) * choices;
  bits_ = static_cast<std::uint64_t>(product);
  return static_cast<std::size_t>(product >> 64U);
}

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

Candidate Mover::toggled(std::span<const Vertex> set, std::span<const Vertex> changed, Key key) {
  const Candidate known = state_->find(key);
  if (known != KeyTable::kAbsent) return known;
  scratch_.clear();
  std::ranges::set_symmetric_difference(set, changed, std::back_inserter(scratch_));
  return state_->add(scratch_);
}

Candidate Mover::toggled(Candidate group) {
  return toggled(state_->members(group), {&mover_, 1},
                 state_->key(group) ^ state_->graph().key(mover_));
}

bool Mover::as_pairs(std::span<const Vertex> others) { return others.size() < 2 || pick(3) != 0; }

bool Mover::start_meeting(std::span<const Vertex> others) {
  const PairGraph& graph = state_->graph();
  if (as_pairs(others)) {
    if (others.size() > kMostNewPairs) return false;
    for (const Vertex other : others) give(graph.row(mover_, other));
    return true;
  }
  const Candidate without = state_->find(graph.key(others));
  return take(without) && give(toggled(without));
}

bool Mover::stop_meeting(std::span<const Vertex> others) {
  const PairGraph& graph = state_->graph();
  if (as_pairs(others)) {
    return std::ranges::all_of(others,
                               [&](Vertex other) { return take(graph.row(mover_, other)); });
  }
  const Candidate with = state_->find(graph.key(others) ^ graph.key(mover_));
  return take(with) && give(toggled(with));
}

bool Mover::propose() {
  state_->work += kProposalWork;
  bits_ = random_.bits();
  const Vertex pivot = pivots_[pick(pivots_.size())];
  const bool flip = pick(kOneInFlip) == 0;
  const std::span<const Candidate> groups = state_->groups_of(pivot);
  const Candidate first = groups[pick(groups.size())];
  move_.steps.clear();
  return flip ? propose_flip(pivot, first) : propose_transfer(pivot, first);
}

Candidate Mover::partner(Vertex vertex, Candidate first) {
  const std::span<const Candidate> groups = state_->groups_of(vertex);
  const Candidate drawn = pick(kOneInAlone) == 0 ? first : groups[pick(groups.size())];
  return drawn == first ? state_->lone(vertex) : drawn;
}

Vertex Mover::companion(Vertex pivot, Candidate group) {
  const std::span<const Vertex> members = state_->members(group);
  const Vertex drawn = members[pick(members.size() - 1)];
  return drawn == pivot ? members.back() : drawn;
}

float Mover::held(Vertex vertex) const {
  return static_cast<float>(state_->groups_of(vertex).size());
}

float Mover::held_after(Vertex vertex) const {
  float after = held(vertex);
  for (const auto& [group, amount] : move_.steps) {
    if (!std::ranges::binary_search(state_->members(group), vertex)) continue;
    if (state_->weight(group) == 0) ++after;
    if (state_->weight(group) + amount == 0) --after;
  }
  return after;
}

bool Mover::propose_flip(Vertex pivot, Candidate first) {
  State& state = *state_;
  const auto size = [&](Candidate group) { return state.members(group).size(); };
  const Vertex second = companion(pivot, first);
  // Three of the sets fix the fourth, as their keys must cancel.
  std::array<Candidate, 4> old{first, partner(pivot, first), partner(second, first), 0};
  old[3] = state.find(state.key(old[0]) ^ state.key(old[1]) ^ state.key(old[2]));
  if (old[3] == KeyTable::kAbsent) return false;
  if (std::ranges::binary_search(state.members(old[1]), second)) return false;
  for (const Candidate group : old) {
    if (size(group) > 1 && !take(group)) return false;
  }

  // The vertices in two of the sets are those where the first differs from the second or third.
  const auto differ = [&](Candidate other, std::vector<Vertex>& out) {
    out.clear();
    std::ranges::set_symmetric_difference(state.members(first), state.members(other),
                                          std::back_inserter(out));
  };
  differ(old[1], left_);
  differ(old[2], scratch_);
  joined_.clear();
  std::ranges::set_union(left_, scratch_, std::back_inserter(joined_));
  state.work += kProposalWork + static_cast<Work>(20 * joined_.size());
  const Key changed = state.graph().key(joined_);
  // Unless the four differ in three ways, they only swap places.
  const auto is_first = [&](Candidate group) {
    return (state.key(group) ^ changed) == state.key(first);
  };
  if (std::ranges::any_of(old, is_first)) return false;
  std::array<Candidate, 4> made{};
  for (std::size_t i = 0; i < old.size(); ++i) {
    made[i] = toggled(state.members(old[i]), joined_, state.key(old[i]) ^ changed);
    if (size(made[i]) > 1) give(made[i]);
  }
  scale();
  // The way back draws the new sets in reverse order, at the same two vertices.
  move_.hastings *= chance_of_choice(held_after(pivot), size(made[3]), size(made[2]) == 1) *
                    chance_of_partner(held_after(second), size(made[1]) == 1) /
                    chance_of_choice(held(pivot), size(first), size(old[1]) == 1) /
                    chance_of_partner(held(second), size(old[2]) == 1);
  state.work += 3 * kProposalWork;
  return true;
}

bool Mover::propose_transfer(Vertex pivot, Candidate from) {
  State& state = *state_;
  const PairGraph& graph = state.graph();
  const Candidate to = partner(pivot, from);
  mover_ = companion(pivot, from);
  if ((state.key(to) ^ graph.key(mover_)) == state.key(from)) return false;
  // This also fails if the mover is in the target already.
  for (const Vertex member : state.members(to)) {
    if (member != pivot && graph.row(mover_, member) == KeyTable::kAbsent) return false;
  }

  const std::size_t from_size = state.members(from).size();
  const std::size_t to_size = state.members(to).size();
  state.work += kProposalWork + static_cast<Work>(4 * (from_size + to_size));
  joined_.clear();
  std::ranges::set_difference(state.members(to), state.members(from), std::back_inserter(joined_));
  if (!stop_meeting(joined_)) return false;
  left_.clear();
  std::ranges::set_difference(state.members(from), state.members(to), std::back_inserter(left_));
  std::erase(left_, mover_);
  if (!start_meeting(left_)) return false;

  take(from);
  if (to_size > 1) take(to);
  give(toggled(to));
  if (from_size > 2) give(toggled(from));
  scale();
  move_.hastings *= chance_of_choice(held_after(pivot), to_size + 1, from_size == 2) /
                    chance_of_choice(held(pivot), from_size, to_size == 1);
  state.work += 2 * kProposalWork;
  return true;
}

}  // namespace coterie::groups
