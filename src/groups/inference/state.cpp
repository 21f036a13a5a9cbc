#include "groups/inference/state.hpp"

#include <algorithm>
#include <ranges>

namespace coterie::groups {
namespace {

constexpr Work kNetworkWork = 300;

}  // namespace

State::State(const PairGraph& graph, OddsNetwork prior, std::span<const Group> groups)
    : graph_(&graph), prior_(prior), held_(graph.piece().subsets.vertices()) {
  const Subsets& pairs = graph.piece().subsets;
  entries_.reserve(pairs.rows() + groups.size());
  for (Row row = 0; row < pairs.rows(); ++row) add(pairs[row]);
  for (Vertex vertex = 0; vertex < pairs.vertices(); ++vertex) add(std::span(&vertex, 1));
  add({});
  for (const Group& group : groups) {
    const Candidate known = find(graph.key(group.members));
    shift(known == KeyTable::kAbsent ? add(group.members) : known, group.weight);
  }
}

Candidate State::add(std::span<const Vertex> clique) {
  const Candidate group = entries_.size();
  entries_.push_back({.key = graph_->key(clique)});
  members_.push_back(clique);
  if (clique.size() != 2) others_.insert(key(group), group);
  return group;
}

void State::score(Candidate group) {
  const Description description = graph_->describe(members(group));
  Entry& entry = entries_[group];
  entry.odds = prior_.forward(description.features).output;
  entry.capacity = static_cast<float>(description.capacity);
  entry.value = dot(entry.odds, weight_terms(entry.weight, entry.capacity));
  work += kNetworkWork + (4 * std::ssize(members(group)) * std::ssize(members(group)));
}

void State::shift(Candidate group, double amount) {
  Entry& entry = entries_[group];
  const bool was_absent = entry.weight == 0;
  entry.weight += amount;
  if (entry.capacity > 0) entry.value = dot(entry.odds, weight_terms(entry.weight, entry.capacity));
  if (!was_absent && entry.weight > 0) return;
  for (const Vertex vertex : members(group)) {
    std::vector<Candidate>& held = held_[vertex];
    if (was_absent) {
      held.push_back(group);
    } else {
      *std::ranges::find(held | std::views::reverse, group) = held.back();
      held.pop_back();
    }
    work += 5 + (std::ssize(held) / 8);
  }
}

}  // namespace coterie::groups
