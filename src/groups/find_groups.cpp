#include <utility>

#include "core/run_control.hpp"
#include "coterie/groups.hpp"
#include "groups/inference/inference.hpp"
#include "groups/plan.hpp"
#include "groups/spread.hpp"
#include "groups/validate.hpp"

namespace coterie {
namespace groups {
namespace {

Answer add_up(std::span<Outcomes> by_batch, std::size_t level) {
  const bool revised = prefers_revised(by_batch, level);
  std::vector<Answer> answers(by_batch.size());
  for_each_index(answers.size(), 16, [&](std::size_t batch) {
    answers[batch] = std::move(by_batch[batch][level]).choose(revised);
  });
  std::size_t groups = 0;
  for (const Answer& answer : answers) groups += answer.groups.size();
  Answer sum;
  reserve_pages(sum.groups, groups);
  for (Answer& answer : answers) sum += std::move(answer);
  return sum;
}

/// Solves the problem's pieces in parallel by the options' method, once for each noise level.
std::vector<GroupsResult> solve(const Problem& problem, std::span<const double> noise_levels,
                                const GroupsOptions& options, std::uint64_t seed,
                                RunControl& control) {
  const Piece& whole = problem.whole();
  Survey survey;
  Lists pieces;
  run_both([&] { survey = Survey(whole); }, [&] { pieces = split(whole.subsets); });

  const Plan plan = make_plan(problem, noise_levels, options, survey, seed);
  control.begin_stage("finding groups", whole.subsets.rows());
  std::vector<Outcomes> by_batch = spread_plan(plan, whole, pieces, std::move(survey), control);

  std::vector<GroupsResult> results;
  for (std::size_t level = 0; level < noise_levels.size(); ++level) {
    Answer answer = add_up(by_batch, level);
    keep_confident(whole, plan.rules[level], options.min_confidence, answer);
    results.push_back(problem.result(std::move(answer), noise_levels[level], control.reason()));
  }
  return results;
}

}  // namespace
}  // namespace groups

GroupsResult find_groups(const Counts& counts, const GroupsOptions& options,
                         const RunOptions& run) {
  GroupsResult result;
  run_controlled(run, [&](RunControl& control) {
    const groups::Problem problem(counts, options);
    const double noise = problem.noise();
    result = std::move(groups::solve(problem, {&noise, 1}, options, run.seed, control)[0]);
  });
  return result;
}

std::vector<GroupsResult> noise_path(const Counts& counts, std::span<const double> levels,
                                     const GroupsOptions& options, const RunOptions& run) {
  for (const double noise : levels) groups::validate({.noise = noise}, counts.order);
  std::vector<GroupsResult> results;
  run_controlled(run, [&](RunControl& control) {
    results = groups::solve(groups::Problem(counts, options), levels, options, run.seed, control);
  });
  return results;
}

}  // namespace coterie
