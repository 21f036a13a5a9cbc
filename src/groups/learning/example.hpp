#pragma once

#include <span>
#include <vector>

#include "groups/model/piece.hpp"

namespace coterie::groups {

/// True groups with the counts that they give.
class Example {
 public:
  /// Weights that are not counts are taken as one meeting. Throws InputError.
  explicit Example(GroupList list);

  /// Its `origin` names each vertex by itself.
  [[nodiscard]] const Piece& whole() const { return whole_; }
  /// On the vertices of `whole`, ascending.
  [[nodiscard]] std::span<const Group> truth() const { return truth_; }
  /// Whether these vertices of `whole`, in any order, are a true group.
  [[nodiscard]] bool holds(std::vector<Vertex> members) const;

 private:
  Piece whole_;
  std::vector<Group> truth_;
};

}  // namespace coterie::groups
