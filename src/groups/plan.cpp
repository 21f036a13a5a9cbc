#include "groups/plan.hpp"

#include <utility>

#include "groups/inference/inference.hpp"
#include "groups/inference/widen.hpp"
#include "groups/modes/denoise.hpp"
#include "groups/modes/matching.hpp"
#include "groups/modes/stagewise.hpp"

namespace coterie::groups {
namespace {

/// Solves within the piece's allowance or, if that finds no solution at all, a lone piece's.
Answer solve_within_budget(const Plan& plan, const Program& program, const RunControl& control,
                           WarmStart* warm) {
  const GroupsOptions& options = plan.options;
  const auto solve = [&](Work work) {
    if (options.method == Method::automatic) work = Inference::work_for_pursuit(program, work);
    const Budget budget(static_cast<Work>(options.effort * static_cast<double>(work)), control);
    return solve_piece(program, options, budget, warm);
  };
  const Work shared = plan.allowance.of(program.rows());
  const Work alone = default_work(program.rows());
  Answer answer = solve(shared);
  const bool undecided = std::isinf(answer.objective) && std::isfinite(answer.lower_bound);
  if (undecided && shared < alone) return solve(alone);
  return answer;
}

/// Solves a piece at each noise level, from the answer before, and adds that to the outcomes.
void solve_levels(const Plan& plan, const Inference& inference, const Piece& piece,
                  const RunControl& control, Outcomes& outcomes) {
  const bool automatic = plan.options.method == Method::automatic;
  WarmStart warm;
  for (std::size_t level = 0; level < plan.rules.size(); ++level) {
    const Program program(piece, plan.rules[level]);
    const bool keep = plan.rules.size() > 1 || (automatic && Inference::wants_relaxation(program));
    Answer answer = solve_within_budget(plan, program, control, keep ? &warm : nullptr);
    if (plan.widening) widen(program, inference.survey(), *plan.widening, answer);
    inference.assess(program, answer);
    account(program, answer);

    std::optional<Answer> revised;
    if (automatic) revised = inference.revise(program, answer, warm.columns, control);
    Outcome& outcome = outcomes[level];
    (revised ? outcome.pursued : outcome.agreed).add(std::move(answer), piece);
    if (revised) outcome.revised.add(std::move(*revised), piece);
  }
}

}  // namespace

Plan make_plan(const Problem& problem, std::span<const double> noise_levels,
               const GroupsOptions& options, const Survey& survey, std::uint64_t seed) {
  Plan plan{.options = options, .seed = seed};
  for (const double noise : noise_levels) plan.rules.push_back(problem.rules(noise));
  if (options.method == Method::automatic && problem.is_plain_graph()) {
    plan.widening = degree_moments(survey);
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

std::vector<Outcomes> carry_out(const Plan& plan, const Piece& whole, const Lists& pieces,
                                Survey survey, RunControl& control) {
  const Inference inference(std::move(survey), plan.options.prior.parameters(), plan.seed,
                            plan.options.effort);
  return solve_batches(whole, pieces, plan.batch_rows, Outcomes(plan.rules.size()),
                       [&](const Piece& piece, Outcomes& outcomes) {
                         solve_levels(plan, inference, piece, control, outcomes);
                         control.advance(piece.subsets.rows());
                       });
}

}  // namespace coterie::groups
