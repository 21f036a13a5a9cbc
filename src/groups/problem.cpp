#include "groups/problem.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/sort.hpp"
#include "coterie/error.hpp"
#include "groups/modes/denoise.hpp"
#include "groups/modes/unobserved.hpp"
#include "groups/validate.hpp"

namespace coterie::groups {
namespace {

/// Under `missing`, the cost of a unit of count that no group explains. It lies between a row's
/// share of a triangle, 1/√3, and of a lone pair, 1: triangles are groups, lone pairs spurious.
constexpr double kSpuriousCost = 0.7;
/// Likewise for a unit that groups add. A member of a group of five is kept with two of its four
/// pairs lost, as chance rarely makes the other two.
constexpr double kLostCost = 0.3;
/// Past this many rows, an optimum that is about to be pruned is not worth finding exactly.
constexpr Row kRoughRows = 10'000;

}  // namespace

Problem::Problem(const Counts& counts, const GroupsOptions& options)
    : counts_(&counts),
      options_(&options),
      whole_(validated_piece(counts)),
      units_(whole_.counts),
      noise_(options.auto_noise ? estimate_noise(whole_) : options.noise) {
  validate(options, counts.order);
  std::vector<double>& values = whole_.counts;
  for_each_index(values.size(), kRowsPerTask,
                 [&](Row row) { values[row] = units_.count(values[row]); });
  if (options.all_subsets) {
    whole_ = with_all_rows(whole_, counts.labels.size(), options.sizes);
  } else if (options.missing) {
    whole_ = with_lost_rows(whole_, counts.labels.size());
  }
  if (!units_.rounded()) return;
  enlarge(whole_.scales, values.size());
  for_each_index(values.size(), kRowsPerTask,
                 [&](Row row) { whole_.scales[row] = units_.decade(values[row]); });
}

bool Problem::is_plain_graph() const {
  const Rules exact = rules(noise_);
  return counts_->order == 2 && exact.cover && exact.whole && exact.sizes.empty() &&
         !options_->missing && !options_->all_subsets;
}

Rules Problem::rules(double noise) const {
  Rules rules;
  rules.sizes = options_->sizes;
  sort_distinct(rules.sizes);
  rules.band = noise / units_.unit();
  rules.cover = counts_->weights.empty() && !options_->partition;
  if (options_->missing) {
    rules.under_cost = kSpuriousCost;
    rules.over_cost = kLostCost;
  }
  rules.allow_negative = options_->signed_weights;
  // With limits on size, whole weights may not exist where fractions do.
  rules.whole = units_.whole() && noise == 0 && !rules.allow_negative &&
                (rules.sizes.empty() || rules.sizes[0] == counts_->order || options_->missing);
  rules.rough = noise > 0 && !options_->raw && rules.sizes.empty() && !rules.allow_negative &&
                whole_.subsets.rows() > kRoughRows;
  rules.precision = units_.precision();
  return rules;
}

GroupsResult Problem::result(Answer answer, double noise, StopReason stop) const {
  if (std::isinf(answer.objective) && stop == StopReason::none) refuse(answer);
  GroupsResult result{
      .status = status(answer, stop),
      .objective = units_.unit() * answer.objective,
      .relaxation = units_.unit() * answer.relaxation,
      .lower_bound = units_.unit() * std::min(answer.lower_bound, answer.relaxation),
      .noise = noise,
      .groups = std::move(answer.groups),
      .unexplained = std::move(answer.unexplained)};
  publish(result.groups);
  publish(result.unexplained);
  return result;
}

GroupsStatus Problem::status(const Answer& answer, StopReason stop) const {
  const auto within = [&](double value, double gap) {
    return std::isfinite(value) &&
           value * (1 - std::max(gap, kOptimalGap) - units_.precision()) <= answer.lower_bound;
  };
  if (!answer.estimated && within(answer.objective, 0)) return GroupsStatus::optimal;
  if (stop == StopReason::time_limit) return GroupsStatus::time_limit;
  if (stop == StopReason::interrupted) return GroupsStatus::interrupted;
  if (answer.estimated) return GroupsStatus::estimated;
  if (within(answer.objective, options_->gap)) return GroupsStatus::within_gap;
  if (within(answer.relaxation, options_->gap)) return GroupsStatus::rounded;
  return GroupsStatus::work_limit;
}

/// Gives the groups the user's members and units, and their order, with each set of members once.
void Problem::publish(std::vector<Group>& groups) const {
  whole_.restore(groups);
  // Merging needs equal sets to be neighbours, and the last sort keeps that order among its ties.
  stable_sort_in_parallel(groups,
                          [](const Group& a, const Group& b) { return a.members < b.members; });
  for (std::size_t i = 1; i < groups.size(); ++i) {
    if (groups[i].members == groups[i - 1].members) {
      groups[i].weight += std::exchange(groups[i - 1].weight, 0);
    }
  }
  std::erase_if(groups, [](const Group& group) { return group.weight == 0; });
  for_each_index(groups.size(), kGroupsPerTask,
                 [&](std::size_t i) { groups[i].weight = units_.weight(groups[i].weight); });
  stable_sort_in_parallel(groups, [](const Group& a, const Group& b) {
    return std::pair(a.members.size(), a.weight) > std::pair(b.members.size(), b.weight);
  });
}

void Problem::refuse(const Answer& answer) const {
  constexpr double kRoundedUp = 1.01;  // so that the advice still suffices in three digits
  std::vector<Group> missed = answer.unexplained;
  publish(missed);
  const Group& worst =
      *std::ranges::max_element(missed, {}, [](const Group& row) { return std::abs(row.weight); });
  // A miss that is tiny beside the greatest count may be the arithmetic's own.
  const bool proven =
      std::isinf(answer.lower_bound) &&
      std::abs(worst.weight) > 1e-11 * units_.unit() * std::ranges::max(whole_.counts);
  throw InputError(fmt::format(
      "{} of these sizes give the counts: the closest fit misses {} of them, ({}) by {:.6g}. "
      "{} size {}, allow noise of {:.3g}, or take the best fit by the matching method",
      proven ? "no groups" : "the search found no groups", missed.size(),
      describe(*counts_, worst.members), std::abs(worst.weight),
      proven ? "Allow" : "Give more effort, allow", counts_->order,
      kRoundedUp * std::abs(worst.weight)));
}

}  // namespace coterie::groups
