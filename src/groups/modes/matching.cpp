#include "groups/modes/matching.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "groups/modes/least_squares.hpp"
#include "groups/pursuit/fit.hpp"
#include "groups/pursuit/peel.hpp"

namespace coterie::groups {
namespace {

/// The branch and bound's effort for a row of a region.
constexpr Work kEffort = 5000;

/// Adds each clique that correlates better than all that share a row with it. Taking those at once
/// saves rounds, as none changes another's correlation. Returns how many were new.
std::size_t add_best(const Program& program, const Lists& cliques,
                     std::span<const double> residuals, Columns& columns) {
  Columns candidates(program);
  std::vector<std::pair<double, Column>> ranking;
  for (std::size_t i = 0; i < cliques.size(); ++i) {
    const Column column = candidates.add(cliques[i]);
    ranking.emplace_back(candidates.reduced_cost(column, residuals) / candidates.cost(column),
                         column);
  }
  std::ranges::sort(ranking);
  const Column before = columns.size();
  std::vector<bool> claimed(program.rows());
  for (const auto& [score, column] : ranking) {
    const std::span<const Row> rows = candidates.rows(column);
    if (std::ranges::none_of(rows, [&](Row row) { return claimed[row]; }))
      columns.add(candidates.members(column));
    for (const Row row : rows) claimed[row] = true;
  }
  return columns.size() - before;
}

}  // namespace

Answer match(const Program& program, Budget budget) {
  const Rules& rules = program.rules();
  const Pricer pricer(program);
  Columns columns(program);
  LeastSquares squares(program, columns);
  // A column that correlates less than this could be made of noise in one row.
  const double threshold = std::max(rules.band, 1e-3 * program.least_count());
  std::vector<double> residuals = squares.residuals();
  while (!budget.exhausted() && std::ranges::max(residuals) > threshold) {
    const Pricer::Proof search = pricer.exact(residuals, threshold, kEffort, budget);
    if (add_best(program, search.violations.positive, residuals, columns) == 0) break;
    squares.fit(budget);
    residuals = squares.residuals();
    for (double& residual : residuals) {
      if (rules.cover) residual = std::max(residual, 0.0);
    }
  }

  std::vector<double> weights = squares.weights();
  for (double& weight : weights) {
    if (weight <= threshold) weight = 0;
  }
  // Without groups of a single row, the rest of the counts cannot be made up.
  if (rules.band > 0 || std::isinf(program.cost(program.subsets().order())))
    return estimate(program, columns.groups(weights));
  std::vector<Group> groups = columns.groups(rules.whole ? fit_whole(program, columns, weights, 1)
                                                         : fit(program, columns, weights));
  peel(program, groups);
  return estimate(program, std::move(groups));
}

}  // namespace coterie::groups
