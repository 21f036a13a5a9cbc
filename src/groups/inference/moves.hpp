#pragma once

#include <vector>

#include "groups/inference/state.hpp"

namespace coterie::groups {

/// A change of weights that leaves every count as it is.
struct Move {
  struct Step {
    Candidate group = 0;
    double amount = 0;
  };
  std::vector<Step> steps;
  float hastings = 1;  ///< The chance of proposing the way back, over that of proposing this.
};

/// Proposes moves around a random vertex, the pivot p. A lone vertex counts as a group.
///
/// A *transfer* takes a member m from one of p's groups to another. It keeps its count with those
/// it leaves by meeting them apart, and with those it joins by no longer doing so:
///
///     {p, m} ∪ L  +  {p} ∪ J  +  m·J   →   {p} ∪ L  +  {p, m} ∪ J  +  m·L,
///
/// where m·L is m with each member of L ∖ J in a pair, or m joining the group L ∖ J.
///
/// A *flip* moves whole blocks of members, and so crosses between tied optima. If every vertex lies
/// in none, two or all of four sets, then those that lie in two can all change to the other two.
class Mover {
 public:
  /// No vertex need be listed as a pivot more often than this: a hub's groups seldom fit together.
  static constexpr std::size_t kBusiestPivot = 48;

  /// Pivots are drawn from a list, which is not empty.
  Mover(State& state, std::span<const Vertex> pivots, std::uint64_t seed)
      : state_(&state), random_(seed), pivots_(pivots) {}

  /// Draws a move; false if it cannot be made. Adds the candidates that it needs to the state.
  [[nodiscard]] bool propose();
  [[nodiscard]] const Move& move() const { return move_; }
  [[nodiscard]] Random& random() { return random_; }

 private:
  [[nodiscard]] bool propose_transfer(Vertex pivot, Candidate from);
  [[nodiscard]] bool propose_flip(Vertex pivot, Candidate first);
  /// Draws a group of the vertex other than `first`, or the lone vertex.
  [[nodiscard]] Candidate partner(Vertex vertex, Candidate first);
  /// Draws a member of the group other than the pivot.
  [[nodiscard]] Vertex companion(Vertex pivot, Candidate group);
  /// The number of the vertex's groups, now and once the move is made.
  [[nodiscard]] float held(Vertex vertex) const;
  [[nodiscard]] float held_after(Vertex vertex) const;
  /// Draws the next digit of `bits_`, so that one random number serves a whole proposal.
  [[nodiscard]] std::size_t pick(std::size_t choices);
  bool take(Candidate group);
  bool give(Candidate group);
  [[nodiscard]] bool as_pairs(std::span<const Vertex> others);
  [[nodiscard]] bool start_meeting(std::span<const Vertex> others);
  [[nodiscard]] bool stop_meeting(std::span<const Vertex> others);
  void scale();
  /// The symmetric difference of a set and the `changed` vertices, given the key that it will have.
  Candidate toggled(std::span<const Vertex> set, std::span<const Vertex> changed, Key key);
  /// The group with the mover added or removed.
  Candidate toggled(Candidate group);

  State* state_;
  Random random_;
  std::uint64_t bits_ = 0;
  std::span<const Vertex> pivots_;
  Move move_;
  Vertex mover_ = 0;
  std::vector<Vertex> left_;
  std::vector<Vertex> joined_;
  std::vector<Vertex> scratch_;
};

}  // namespace coterie::groups
