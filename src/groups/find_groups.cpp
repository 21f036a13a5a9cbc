
#include <utility>

#include "core/run_control.hpp"
#include "coterie/groups.hpp"
#include "groups/inference/inference.hpp"
#include "groups/inference/widen.hpp"
#include "groups/modes/denoise.hpp"
#include "groups/modes/matching.hpp"
#include "groups/modes/stagewise.hpp"

#include "groups/problem.hpp"
#include "groups/pursuit/pursuit.hpp"
#include "groups/solve.hpp"
#include "groups/spread.hpp"
#include "groups/validate.hpp"

namespace coterie {
namespace groups {

Plan make_plan(const Problem& problem, std::span<const double> noise_levels,
               const GroupsOptions& options, const Survey& survey, std::uint64_t seed) {
  Plan plan{.options = options, .seed = seed};
  for (const double noise : noise_levels) plan.rules.push_back(problem.rules(noise));
  if (options.method == Method::automatic && problem.is_plain_graph()) {
    plan.degree_moments = degree_moments(survey);
  }
  return plan;
}

Answer solve_piece(const Program& program, const GroupsOptions& options, const Budget& budget,
                   WarmStart* warm) {
  if (options.method == Method::matching) return match(program, budget);
  if (options.stagewise) {
    return pursue_in_stages(program, options.largest_first, options.gap, budget);
  }
  if (program.rules().band > 0 && !options.raw) return denoise(program, options.gap, budget, warm);
  return pursue(program, options.gap, budget, warm);
}

std::vector<Answers> carry_out(const Plan& plan, const Piece& whole, Survey survey,
                               RunControl& control) {
  const GroupsOptions& options = plan.options;
  const std::vector<Rules>& rules = plan.rules;
  const Inference inference(std::move(survey), options.prior.parameters(), plan.seed,
                            options.effort);
  const bool automatic = options.method == Method::automatic;
  const std::size_t levels = rules.size();
  const auto solve_levels = [&](const Piece& piece, std::span<Answer> answers) {
    WarmStart warm;
    for (std::size_t level = 0; level < levels; ++level) {
      const Program program(piece, rules[level]);
      const Work usual = default_work(program.rows());
      const Work work = automatic ? Inference::work_for_pursuit(program, usual) : usual;
      const Budget budget(static_cast<Work>(options.effort * static_cast<double>(work)), control);
      Answer& answer = answers[level];
      answer = solve_piece(program, options, budget, automatic || levels > 1 ? &warm : nullptr);
      if (!plan.degree_moments.empty())
        widen(program, inference.survey(), plan.degree_moments, answer);
      inference.assess(program, answer);
      account(program, answer);
      if (automatic)
        answers[levels + level] = inference.revise(program, answer, warm.columns, control);
    }
  };
  return solve_batches(whole, plan.answers(), control, solve_levels, plan.batch_rows);
}

std::vector<GroupsResult> solve(const Problem& problem, std::span<const double> noise_levels,
                                const GroupsOptions& options, std::uint64_t seed,
                                RunControl& control) {
  const Piece& whole = problem.whole();
  Survey survey(whole);
  const Plan plan = make_plan(problem, noise_levels, options, survey, seed);
  control.begin_stage("finding groups", whole.subsets.rows());
  std::vector<Answers> by_batch = control.executor
                                      ? spread_plan(plan, whole, survey, control)
                                      : carry_out(plan, whole, std::move(survey), control);
  std::vector<GroupsResult> results;
  Answers answers = add_up(std::move(by_batch), plan.answers());
  const std::size_t levels = noise_levels.size();
  for (std::size_t level = 0; level < levels; ++level) {
    Answer& answer =
        answers.size() > levels ? prefer(answers[level], answers[levels + level]) : answers[level];
    keep_confident(whole, plan.rules[level], options.min_confidence, answer);
    results.push_back(problem.result(std::move(answer), noise_levels[level], control.reason()));
  }
  return results;
}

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
