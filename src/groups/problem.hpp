#pragma once

#include "core/run_control.hpp"
#include "coterie/counts.hpp"
#include "coterie/groups.hpp"
#include "groups/model/answer.hpp"
#include "groups/units.hpp"

namespace coterie::groups {

/// The user's counts and options in the solver's terms, and the way back.
class Problem {
 public:
  /// Throws InputError on bad input. Keeps references to both.
  Problem(const Counts& counts, const GroupsOptions& options);

  /// All the rows, counted in the problem's unit.
  [[nodiscard]] const Piece& whole() const { return whole_; }
  [[nodiscard]] double unit() const { return units_.unit(); }
  /// The noise level that the options ask for, in the user's units.
  [[nodiscard]] double noise() const { return noise_; }
  /// Whether the rows are unweighted pairs, to be covered by any cliques of them.
  [[nodiscard]] bool is_plain_graph() const;
  /// The rules at a noise level given in the user's units.
  [[nodiscard]] Rules rules(double noise) const;

  /// Throws InputError if the answer shows that the request cannot be met.
  [[nodiscard]] GroupsResult result(Answer answer, double noise, StopReason stop) const;

 private:
  [[nodiscard]] GroupsStatus status(const Answer& answer, StopReason stop) const;
  void publish(std::vector<Group>& groups) const;
  [[noreturn]] void refuse(const Answer& answer) const;

  const Counts* counts_;
  const GroupsOptions* options_;
  Piece whole_;
  Units units_;
  double noise_;
};

}  // namespace coterie::groups
