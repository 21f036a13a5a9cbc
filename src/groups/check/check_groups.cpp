#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "coterie/check.hpp"
#include "coterie/error.hpp"
#include "groups/check/examine.hpp"
#include "groups/check/overlap.hpp"
#include "groups/validate.hpp"

namespace coterie {
namespace groups {
namespace {

/// Each set of at least `order` members once, with weight 1: no verdict depends on the weights.
GroupList distinct_groups(const GroupList& list, const CheckOptions& options) {
  GroupList distinct{.labels = list.labels};
  for (const Group& group : list.groups) {
    if (std::ssize(group.members) >= options.order) {
      distinct.groups.push_back({.members = group.members});
    }
  }
  if (distinct.groups.empty()) {
    throw InputError(
        fmt::format("there is no group of {} or more members to check", options.order));
  }
  std::ranges::sort(distinct.groups, {}, &Group::members);
  const auto repeats = std::ranges::unique(distinct.groups, {}, &Group::members);
  distinct.groups.erase(repeats.begin(), repeats.end());
  for (const Group& group : distinct.groups) {
    if (options.sizes.empty() || std::ranges::count(options.sizes, std::ssize(group.members)) > 0) {
      continue;
    }
    throw InputError(
        fmt::format("a group has {} members, which the sizes do not allow", group.members.size()));
  }
  return distinct;
}

/// Pieces must come largest first.
void absorb(CheckResult& sum, Finding piece) {
  sum.groups += piece.groups;
  if (piece.recovery == Recovery::unique) {
    sum.certified += piece.groups;
  } else if (piece.recovery >= sum.recovery) {
    sum.recovery = piece.recovery;
    sum.doubtful = std::move(piece.doubtful);
    sum.cheaper = std::move(piece.cheaper);
  }
  if (piece.constant && piece.constant->value > sum.irrepresentable) {
    sum.irrepresentable = piece.constant->value;
    sum.rival.members = std::move(piece.constant->rival);
  }
  sum.search_complete &= piece.constant && piece.constant->complete;
  const std::optional<double> factor = piece.error_factor();
  sum.error_factor =
      sum.error_factor && factor ? std::optional(*sum.error_factor + *factor) : std::nullopt;
}

/// Gives the groups the user's members and units.
void publish(const Problem& problem, CheckResult& result) {
  std::vector<Group> rival{result.rival};
  problem.whole().restore(rival);
  result.rival = rival[0];
  for (std::vector<Group>* groups : {&result.doubtful, &result.cheaper}) {
    problem.whole().restore(*groups);
    for (Group& group : *groups) group.weight *= problem.unit();
  }
}

}  // namespace
}  // namespace groups

CheckResult check_groups(const GroupList& list, const CheckOptions& options,
                         const RunOptions& run) {
  using namespace groups;
  CheckResult result{.error_factor = 0};
  run_controlled(run, [&](RunControl& control) {
    validate_order(options.order);
    GroupList distinct = distinct_groups(list, options);
    result.too_small = std::ranges::count_if(
        list.groups, [&](const Group& group) { return std::ssize(group.members) < options.order; });
    const Counts counts = project(distinct, options.order);
    const GroupsOptions model{.sizes = options.sizes,
                              .all_subsets = options.all_subsets,
                              .signed_weights = options.signed_weights};
    const Problem problem(counts, model);
    measure_overlap(distinct, options.order, result);
    for (Finding& finding : examine_pieces(problem, std::move(distinct), control)) {
      absorb(result, std::move(finding));
    }
    publish(problem, result);
  });
  return result;
}

}  // namespace coterie
