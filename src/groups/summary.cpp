#include <fmt/format.h>

#include <string>

#include "coterie/groups.hpp"

namespace coterie {
namespace {

std::string percent(double share) { return fmt::format("{:.3g}%", 100 * share); }

std::string verdict(const GroupsResult& result) {
  const std::string gap = percent((result.objective / result.lower_bound) - 1);
  switch (result.status) {
    case GroupsStatus::optimal:
      return "They are proven optimal.";
    case GroupsStatus::within_gap:
    case GroupsStatus::rounded:
      return fmt::format("They are proven within {} of optimal.", gap);
    case GroupsStatus::estimated:
      return "They are an estimate, not the optimum of the program.";
    case GroupsStatus::work_limit:
      return fmt::format(
          "The budget of work ran out; they are proven within {} of optimal. More effort may "
          "narrow that.",
          gap);
    case GroupsStatus::time_limit:
      return "Time ran out, so they are the best so far.";
    case GroupsStatus::interrupted:
      return "The run was interrupted, so they are the best so far.";
  }
  return {};
}

/// How much of the answer the counts settle.
std::string firmness(const GroupsResult& result) {
  constexpr double kFirm = 0.9;
  std::size_t firm = 0;
  double expected = 0;
  for (const Group& group : result.groups) {
    if (!group.confidence) return {};
    firm += *group.confidence >= kFirm ? 1 : 0;
    expected += *group.confidence;
  }
  if (result.groups.empty()) return {};
  if (firm == result.groups.size()) {
    return fmt::format("\nEvery group is firm, with a confidence of {} or more.", kFirm);
  }
  return fmt::format(
      "\n{} {} firm, with a confidence of {} or more. Expect about {:.0f} of the {} to be true.",
      firm, firm == 1 ? "group is" : "groups are", kFirm, expected, result.groups.size());
}

}  // namespace

double GroupsResult::gap() const { return objective > 0 ? 1 - (lower_bound / objective) : 0; }

std::string_view to_string(GroupsStatus status) {
  switch (status) {
    case GroupsStatus::optimal:
      return "optimal";
    case GroupsStatus::within_gap:
      return "within_gap";
    case GroupsStatus::rounded:
      return "rounded";
    case GroupsStatus::estimated:
      return "estimated";
    case GroupsStatus::work_limit:
      return "work_limit";
    case GroupsStatus::time_limit:
      return "time_limit";
    case GroupsStatus::interrupted:
      return "interrupted";
  }
  return {};
}

std::string summarise(const GroupsResult& result) {
  std::string text = fmt::format("Found {} group{}. {}\nObjective {:.9g}, lower bound {:.9g}.",
                                 result.groups.size(), result.groups.size() == 1 ? "" : "s",
                                 verdict(result), result.objective, result.lower_bound);
  if (result.status != GroupsStatus::optimal && result.status != GroupsStatus::estimated &&
      result.relaxation < result.objective * (1 - 1e-6)) {
    text += fmt::format(" Rounding costs {} more than the best fractions found.",
                        percent((result.objective / result.relaxation) - 1));
  }
  text += firmness(result);
  if (result.noise > 0) text += fmt::format("\nEach count may be off by {:.6g}.", result.noise);
  if (!result.unexplained.empty()) {
    text += fmt::format("\nCounts that the groups do not match: {}.", result.unexplained.size());
  }
  return text;
}

}  // namespace coterie
