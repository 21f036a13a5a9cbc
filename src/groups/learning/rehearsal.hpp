#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "groups/inference/survey.hpp"
#include "groups/learning/example.hpp"
#include "groups/pursuit/pursuit.hpp"

namespace coterie::groups {

/// A way in which counts come, or are solved.
enum class Mode : std::uint8_t { exact, unweighted, real, noise, missing, matching };

/// An example's counts, solved as a user's would be, short of any inference.
class Rehearsal {
 public:
  struct Solved {
    Piece piece;
    Answer answer;
    WarmStart relaxation;
  };

  /// Keeps a reference to the example. Of a large one, only some of the small pieces are solved.
  /// `effort` multiplies the work, as the option does.
  Rehearsal(const Example& example, Mode mode, double effort, std::uint64_t seed,
            const RunControl& control);

  /// Whether a clique of one of the pieces is a true group.
  [[nodiscard]] bool holds(const Piece& piece, std::span<const Vertex> clique) const;
  [[nodiscard]] const Example& example() const { return *example_; }

  Mode mode;
  double effort;
  Survey survey;
  Rules rules;
  std::vector<Solved> pieces;

 private:
  const Example* example_;
  std::vector<Member> origin_;
};

}  // namespace coterie::groups
