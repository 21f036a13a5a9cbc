#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "core/blocks.hpp"
#include "coterie/check.hpp"
#include "coterie/error.hpp"
#include "groups/check/conditions.hpp"
#include "groups/problem.hpp"
#include "groups/pursuit/pursuit.hpp"
#include "groups/validate.hpp"
#include "linalg/dense.hpp"

namespace coterie {
namespace groups {
namespace {

/// Each set of at least `order` members once, with weight 1: no verdict depends on the weights.
GroupList distinct_groups(const GroupList& list, const CheckOptions& options) {
  GroupList distinct{.labels = list.labels};
  for (const Group& group : list.groups) {
    if (std::ssize(group.members) >= options.order)
      distinct.groups.push_back({.members = group.members});
  }
  if (distinct.groups.empty()) {
    throw InputError(
        fmt::format("there is no group of {} or more members to check", options.order));
  }
  std::ranges::sort(distinct.groups, {}, &Group::members);
  const auto repeats = std::ranges::unique(distinct.groups, {}, &Group::members);
  distinct.groups.erase(repeats.begin(), repeats.end());
  for (const Group& group : distinct.groups) {
    if (options.sizes.empty() || std::ranges::count(options.sizes, std::ssize(group.members)) > 0)
      continue;
    throw InputError(
        fmt::format("a group has {} members, which the sizes do not allow", group.members.size()));
  }
  return distinct;
}

void measure_overlap(const GroupList& list, int order, CheckResult& result) {
  const std::vector<Group>& groups = list.groups;
  const Lists memberships = Lists::gather(list.labels.size(), [&](auto add) {
    for (std::uint32_t index = 0; index < groups.size(); ++index) {
      for (const Member member : groups[index].members) add(member, index);
    }
  });
  std::vector<int> shared(groups.size());
  for (std::uint32_t index = 0; index < groups.size(); ++index) {
    // Once some overlap is known, a larger one shows without the busiest member's long list.
    const std::vector<Member>& members = groups[index].members;
    const Member busiest =
        std::ranges::max(members, {}, [&](Member m) { return memberships[m].size(); });
    std::vector<std::uint32_t> met;
    for (const Member member : members) {
      if (member == busiest && result.overlap > 0) continue;
      for (const std::uint32_t other : memberships[member]) {
        if (other > index && shared[other]++ == 0) met.push_back(other);
      }
    }
    const bool skipped = result.overlap > 0;
    for (const std::uint32_t other : met) {
      const int overlap =
          std::exchange(shared[other], 0) +
          static_cast<int>(skipped && std::ranges::binary_search(groups[other].members, busiest));
      if (overlap <= result.overlap) continue;
      result.overlap = overlap;
      result.overlapping = {groups[index], groups[other]};
    }
  }
  const auto [least, most] =
      std::ranges::minmax(groups, {}, [](const Group& g) { return g.members.size(); });
  result.theorem_2 = least.members.size() == most.members.size() && result.overlap <= order - 2;
  result.theorem_4 = result.overlap == 0;
  const auto count = static_cast<double>(groups.size());
  if (result.theorem_2 && std::ssize(most.members) == order + 1 && count <= order) {
    result.corollary_factor = 2 * count * std::sqrt(order + 1) / (1 - (count / (order + 1)));
  }
}

/// The findings on one piece, with its groups all listed as doubtful.
CheckResult check_piece(const Program& program, std::vector<Group> groups, const Budget& budget) {
  CheckResult result{.recovery = Recovery::undecided, .groups = groups.size()};
  const Support support(program, groups);
  const std::optional<bool> independent = support.independent();
  result.search_complete = false;
  if (independent == true) {
    Budget searching = budget;
    Irrepresentability found = irrepresentability(support, searching);
    result.irrepresentable = found.constant;
    result.search_complete = found.complete;
    result.rival.members = std::move(found.rival);
    const auto count = static_cast<double>(groups.size());
    if (found.complete && found.constant * count < 1 - 1e-9) {
      result.error_factor = 2 * count * found.stability / (1 - (found.constant * count));
    }
  }
  if (independent == false) result.recovery = Recovery::dependent;

  Answer best = pursue(program, 0, budget);
  Budget certifying = budget.another(budget.left() / 4);
  if (best.objective < program.objective(groups) * (1 - 1e-9)) {
    result.recovery = Recovery::not_optimal;
    result.cheaper = std::move(best.groups);
  } else if (independent == true && certify(support, certifying)) {
    result.recovery = Recovery::unique;
    result.certified = groups.size();
  }
  result.doubtful = std::move(groups);
  return result;
}

/// The indices of the groups in each piece. Renames their members to vertices of `whole`.
Lists assign_to_pieces(const Piece& whole, const Lists& pieces, GroupList& list) {
  std::vector<Vertex> vertex_of(list.labels.size());
  for (Vertex vertex = 0; vertex < whole.origin.size(); ++vertex)
    vertex_of[whole.origin[vertex]] = vertex;
  for (Group& group : list.groups) {
    for (Member& member : group.members) member = vertex_of[member];
    std::ranges::sort(group.members);
  }
  std::vector<std::uint32_t> piece_of(whole.subsets.rows());
  for (std::uint32_t piece = 0; piece < pieces.size(); ++piece) {
    for (const Row row : pieces[piece]) piece_of[row] = piece;
  }
  return Lists::gather(pieces.size(), [&](auto add) {
    for (std::uint32_t index = 0; index < list.groups.size(); ++index) {
      const auto first = std::span(list.groups[index].members).first(whole.subsets.order());
      add(piece_of[whole.subsets.starting_with(first).begin], index);
    }
  });
}

void restore(const Piece& piece, CheckResult& result) {
  std::vector<Group> rival{result.rival};
  for (std::vector<Group>* groups : {&rival, &result.doubtful, &result.cheaper})
    piece.restore(*groups);
  result.rival = rival[0];
}

/// Pieces must come largest first.
void absorb(CheckResult& sum, CheckResult piece) {
  sum.groups += piece.groups;
  sum.certified += piece.certified;
  if (piece.recovery != Recovery::unique && piece.recovery >= sum.recovery) {
    sum.recovery = piece.recovery;
    sum.doubtful = std::move(piece.doubtful);
    sum.cheaper = std::move(piece.cheaper);
  }
  if (piece.irrepresentable > sum.irrepresentable) {
    sum.irrepresentable = piece.irrepresentable;
    sum.rival = std::move(piece.rival);
  }
  sum.search_complete &= piece.search_complete;
  sum.error_factor = sum.error_factor && piece.error_factor
                         ? std::optional(*sum.error_factor + *piece.error_factor)
                         : std::nullopt;
}

}  // namespace
}  // namespace groups

CheckResult check_groups(const GroupList& list, const CheckOptions& options,
                         const RunOptions& run) {
  using namespace groups;
  CheckResult result{.error_factor = 0};
  run_controlled(run, [&](RunControl& control) {
    const SerialBlas serial_blas;
    validate_order(options.order);
    GroupList distinct = distinct_groups(list, options);
    const Counts counts = project(distinct, options.order);
    result.too_small = std::ranges::count_if(
        list.groups, [&](const Group& group) { return std::ssize(group.members) < options.order; });
    measure_overlap(distinct, options.order, result);
    const GroupsOptions model{.sizes = options.sizes,
                              .all_subsets = options.all_subsets,
                              .signed_weights = options.signed_weights};
    const Problem problem(counts, model);
    Rules rules = problem.rules(0);
    rules.whole = false;
    const Piece& whole = problem.whole();
    const Lists pieces = split(whole.subsets);
    const Lists held = assign_to_pieces(whole, pieces, distinct);

    control.begin_stage("checking groups", whole.subsets.rows());
    std::vector<CheckResult> findings(pieces.size());
    for_each_block(pieces.size(), 1, [&](std::size_t index, std::size_t) {
      if (held[index].empty()) {
        findings[index].error_factor = 0;
        return;
      }
      const Piece piece = whole.select(pieces[index]);
      std::vector<Group> groups;
      for (const std::uint32_t group : held[index]) {
        groups.push_back(distinct.groups[group]);
        groups.back().weight /= problem.unit();
        for (Member& member : groups.back().members)
          member = std::ranges::lower_bound(piece.origin, member) - piece.origin.begin();
      }
      const Budget budget(default_work(piece.subsets.rows()), control);
      findings[index] = check_piece(Program(piece, rules), std::move(groups), budget);
      restore(piece, findings[index]);
      control.advance(piece.subsets.rows());
    });
    for (CheckResult& finding : findings) absorb(result, std::move(finding));
    restore(whole, result);
    for (std::vector<Group>* found : {&result.doubtful, &result.cheaper}) {
      for (Group& group : *found) group.weight *= problem.unit();
    }
  });
  return result;
}

}  // namespace coterie
