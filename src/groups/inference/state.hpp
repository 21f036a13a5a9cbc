#pragma once

#include <span>
#include <vector>

#include "groups/inference/odds.hpp"

namespace coterie::groups {

/// A clique that a State has met. The pairs come first, numbered as their rows. The lone vertices
/// and the empty set follow: they add to no count, so moves take and leave them freely.
using Candidate = std::uint32_t;

/// Whole-number weights on the cliques of a piece, which are described and scored when first
/// needed.
class State {
 public:
  State(const PairGraph& graph, OddsNetwork prior, std::span<const Group> groups);

  [[nodiscard]] const PairGraph& graph() const { return *graph_; }
  [[nodiscard]] std::size_t candidates() const { return entries_.size(); }
  [[nodiscard]] std::span<const Vertex> members(Candidate group) const { return members_[group]; }
  [[nodiscard]] Key key(Candidate group) const { return entries_[group].key; }
  [[nodiscard]] double weight(Candidate group) const { return entries_[group].weight; }
  /// The groups of positive weight that hold a vertex.
  [[nodiscard]] std::span<const Candidate> groups_of(Vertex vertex) const { return held_[vertex]; }

  /// The candidate with this key, or KeyTable::kAbsent.
  [[nodiscard]] Candidate find(Key key) const {
    const Candidate other = others_.find(key);
    return other == KeyTable::kAbsent ? graph_->row(key) : other;
  }
  [[nodiscard]] Candidate lone(Vertex vertex) const {
    return graph_->piece().subsets.rows() + vertex;
  }
  /// `clique` is ascending, and not yet a candidate.
  Candidate add(std::span<const Vertex> clique);
  /// The change in log-probability from adding `amount` to a group's weight.
  [[nodiscard]] float gain(Candidate group, double amount) {
    Entry& entry = entries_[group];
    if (entry.capacity == 0) score(group);
    return dot(entry.odds, weight_terms(entry.weight + amount, entry.capacity)) - entry.value;
  }
  void shift(Candidate group, double amount);

  /// Effort so far. Whoever walks the state adds their own.
  Work work = 0;

 private:
  struct Entry {
    Key key = 0;
    double weight = 0;
    Odds odds{};
    float capacity = 0;  ///< Zero until scored.
    float value = 0;     ///< θ·ψ(weight).
  };

  void score(Candidate group);

  const PairGraph* graph_;
  OddsNetwork prior_;
  Lists members_;
  std::vector<Entry> entries_;
  KeyTable others_;
  std::vector<std::vector<Candidate>> held_;
};

}  // namespace coterie::groups
