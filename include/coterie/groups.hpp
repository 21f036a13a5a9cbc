#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "coterie/counts.hpp"
#include "coterie/run.hpp"

namespace coterie {

enum class Method : std::uint8_t {
  pursuit,  ///< Radon basis pursuit: minimise Σ √C(|τ|, j)·y_τ over groups that give the counts.
};

struct GroupsOptions {
  Method method = Method::pursuit;
  /// A hard piece is left once its relaxation is within this share of its lower bound.
  double gap = 5e-4;
};

/// Why the search stopped, from the strongest claim to the weakest.
enum class GroupsStatus : std::uint8_t {
  optimal,      ///< objective − lower_bound ≤ 1e-6 · objective.
  within_gap,   ///< objective − lower_bound ≤ gap · objective.
  rounded,      ///< The relaxation is within the gap, and whole-number weights cost the rest.
  work_limit,   ///< The budget of work ran out.
  time_limit,   ///< RunOptions::time_limit passed.
  interrupted,  ///< RunOptions::on_progress returned false.
};

struct GroupsResult {
  GroupsStatus status = GroupsStatus::optimal;
  double objective = 0;       ///< Σ √C(|τ|, j)·|weight| over `groups`.
  double relaxation = 0;      ///< The least objective found with weights free to be fractions.
  double lower_bound = 0;     ///< Proven: no solution of the program costs less.
  std::vector<Group> groups;  ///< Largest first, then heaviest first. Members index Counts::labels.
  /// What is left of the counts after `groups`, as subsets of j members with their signed weights.
  std::vector<Group> unexplained;

  /// (objective − lower_bound) / objective.
  [[nodiscard]] double gap() const;
};

/// Recovers the overlapping groups that produced the counts. Throws InputError on bad input.
[[nodiscard]] GroupsResult find_groups(const Counts& counts, const GroupsOptions& options = {},
                                       const RunOptions& run = {});

[[nodiscard]] std::string_view to_string(GroupsStatus status);

/// What was found and how far it can be trusted, in a few plain sentences.
[[nodiscard]] std::string summarise(const GroupsResult& result);

}  // namespace coterie
