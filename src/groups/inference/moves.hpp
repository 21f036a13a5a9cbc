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

/// Proposes that a member moves from one group to another, where both hold a second member, the
/// pivot. The pivot alone counts as a group, so members also just leave or join. The mover keeps
/// its count with those it leaves by meeting them apart, and with those it joins by no longer doing
/// so:
///
///     {p, m} ∪ L  +  {p} ∪ J  +  m·J   →   {p} ∪ L  +  {p, m} ∪ J  +  m·L,
///
/// where m·L is m with each member of L ∖ J in a pair, or m joining the group L ∖ J.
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
  /// A set that may not be a candidate yet.
  struct Side {
    std::span<const Vertex> members;
    Key key = 0;
  };

  bool take(Candidate group);
  bool give(Candidate group);
  [[nodiscard]] bool as_pairs(std::span<const Vertex> others);
  [[nodiscard]] bool start_meeting(std::span<const Vertex> others);
  [[nodiscard]] bool stop_meeting(std::span<const Vertex> others);
  void scale();
  Candidate toggled(Side side);

  State* state_;
  Random random_;
  std::span<const Vertex> pivots_;
  Move move_;
  Vertex mover_ = 0;
  std::vector<Vertex> left_;
  std::vector<Vertex> joined_;
  std::vector<Vertex> scratch_;
};

}  // namespace coterie::groups
