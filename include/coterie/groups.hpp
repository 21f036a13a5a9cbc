#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "coterie/counts.hpp"
#include "coterie/prior.hpp"
#include "coterie/run.hpp"

namespace coterie {

enum class Method : std::uint8_t {
  automatic,  ///< Pursuit where the counts determine the groups, and the most probable elsewhere.
  pursuit,    ///< Radon basis pursuit: minimise Σ √C(|τ|, j)·y_τ over groups that give the counts.
  matching,   ///< Matching pursuit: keep adding the group that best matches what is left.
};

struct GroupsOptions {
  Method method = Method::automatic;
  /// A hard piece is left once its relaxation is within this share of its lower bound.
  double gap = 5e-4;
  /// Multiplies the budget of work, which decides when a hard piece is left short of that gap.
  double effort = 1;
  /// Groups of lower confidence are left out, and their counts are then unexplained.
  double min_confidence = 0;
  /// What confidence, and so the automatic method's choice, rests on.
  Prior prior;

  /// δ: a count may be off by this much, in its own units.
  double noise = 0;
  /// Estimate δ from how much the counts differ within the smallest cliques, instead.
  bool auto_noise = false;
  /// With noise, give the program's optimum as it is, rather than pruned and refitted.
  bool raw = false;
  /// Some rows were lost and some are spurious, so groups need not match every count.
  bool missing = false;
  /// Rows without weights mean "exactly once" rather than "at least once".
  bool partition = false;

  std::vector<int> sizes;       ///< The sizes that groups may have; empty allows all.
  bool all_subsets = false;     ///< A group may span rows that were never observed.
  bool signed_weights = false;  ///< A group's weight may be negative.
  bool stagewise = false;       ///< Solve for one of `sizes` at a time, each on what the last left.
  bool largest_first = false;   ///< The order of the stages.
};

/// Why the search stopped, from the strongest claim to the weakest.
enum class GroupsStatus : std::uint8_t {
  optimal,      ///< objective − lower_bound ≤ 1e-6 · objective.
  within_gap,   ///< objective − lower_bound ≤ gap · objective.
  rounded,      ///< The relaxation is within the gap, and few or whole weights cost the rest.
  estimated,    ///< The groups are not the program's best solution, but a more plausible one.
  work_limit,   ///< The budget of work ran out.
  time_limit,   ///< RunOptions::time_limit passed.
  interrupted,  ///< RunOptions::on_progress returned false.
};

struct GroupsResult {
  GroupsStatus status = GroupsStatus::optimal;
  /// Of the program's best solution found: Σ √C(|τ|, j)·|weight| and any mismatch.
  double objective = 0;
  double relaxation = 0;      ///< The least objective found with weights free to be fractions.
  double lower_bound = 0;     ///< Proven: no solution of the program costs less.
  double noise = 0;           ///< The δ that was used.
  std::vector<Group> groups;  ///< Largest first, then heaviest first. Members index Counts::labels.
  /// The counts that `groups` miss by more than the noise, as subsets of j members with the signed
  /// weight that is left.
  std::vector<Group> unexplained;

  /// (objective − lower_bound) / objective.
  [[nodiscard]] double gap() const;
};

/// Recovers the overlapping groups that produced the counts. Throws InputError on bad input.
[[nodiscard]] GroupsResult find_groups(const Counts& counts, const GroupsOptions& options = {},
                                       const RunOptions& run = {});

/// The result for each of the noise levels, in their order, which replace `options.noise`. Each is
/// started from the one before, so neighbours should be close.
[[nodiscard]] std::vector<GroupsResult> noise_path(const Counts& counts,
                                                   std::span<const double> levels,
                                                   const GroupsOptions& options = {},
                                                   const RunOptions& run = {});

[[nodiscard]] std::string_view to_string(GroupsStatus status);

/// What was found and how far it can be trusted, in a few plain sentences.
[[nodiscard]] std::string summarise(const GroupsResult& result);

}  // namespace coterie
