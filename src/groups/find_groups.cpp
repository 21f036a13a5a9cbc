#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "core/run_control.hpp"
#include "coterie/groups.hpp"
#include "groups/model/answer.hpp"
#include "groups/pursuit/pursuit.hpp"
#include "groups/units.hpp"
#include "groups/validate.hpp"

namespace coterie {
namespace {

using groups::Answer;

/// Puts the groups in their published order, with each set of members once.
void tidy(std::vector<Group>& groups) {
  std::ranges::sort(groups, [](const Group& a, const Group& b) {
    return std::tie(a.members, a.weight) < std::tie(b.members, b.weight);
  });
  for (std::size_t i = 1; i < groups.size(); ++i) {
    if (groups[i].members != groups[i - 1].members) continue;
    groups[i].weight += std::exchange(groups[i - 1].weight, 0);
  }
  std::erase_if(groups, [](const Group& group) { return group.weight == 0; });
  std::ranges::stable_sort(groups, std::greater(), [](const Group& group) {
    return std::pair(group.members.size(), group.weight);
  });
}

GroupsStatus status_of(const Answer& answer, double gap, double precision, StopReason stop) {
  const auto within = [&](double value, double share) {
    return value * (1 - share - precision) <= answer.lower_bound;
  };
  if (within(answer.objective, groups::kOptimalGap)) return GroupsStatus::optimal;
  if (stop == StopReason::time_limit) return GroupsStatus::time_limit;
  if (stop == StopReason::interrupted) return GroupsStatus::interrupted;
  if (within(answer.objective, gap)) return GroupsStatus::within_gap;
  if (within(answer.relaxation, std::max(gap, groups::kOptimalGap))) return GroupsStatus::rounded;
  return GroupsStatus::work_limit;
}

}  // namespace

GroupsResult find_groups(const Counts& counts, const GroupsOptions& options,
                         const RunOptions& run) {
  groups::validate(options);
  GroupsResult result;
  run_controlled(run, [&](RunControl& control) {
    groups::Piece whole = groups::validated_piece(counts);
    const groups::Units units = groups::infer_units(whole.counts);
    for (double& count : whole.counts) {
      count = units.whole ? std::round(count / units.unit) : count / units.unit;
    }
    groups::Rules rules;
    rules.cover = counts.weights.empty();
    rules.whole = units.whole;
    rules.precision = units.precision;

    control.begin_stage("finding groups", whole.subsets.rows());
    Answer answer = groups::solve_in_pieces(whole, control, [&](const groups::Piece& piece) {
      const groups::Budget budget(groups::default_work(piece.subsets.rows()), control);
      return groups::pursue(groups::Program(piece, rules), options.gap, budget);
    });

    result.status = status_of(answer, options.gap, units.precision, control.reason());
    result.objective = units.unit * answer.objective;
    result.relaxation = units.unit * answer.relaxation;
    result.lower_bound = units.unit * std::min(answer.lower_bound, answer.relaxation);
    result.groups = std::move(answer.groups);
    whole.restore(result.groups);
    for (Group& group : result.groups) group.weight *= units.unit;
    tidy(result.groups);
  });
  return result;
}

}  // namespace coterie
