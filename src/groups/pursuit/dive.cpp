#include <algorithm>
#include <iterator>
#include <utility>

#include "groups/pursuit/finish.hpp"
#include "groups/pursuit/fit.hpp"

namespace coterie::groups {
namespace {

/// Each step rounds up this share of the fractions, and solves the rest to within this gap.
constexpr double kShareFixed = 0.25;
constexpr double kGap = 3e-3;

/// The piece that the totals leave, on the same vertices, with the duals of its rows.
Piece remainder(const Program& program, std::span<const double> totals,
                std::span<const double> duals, std::vector<double>& remaining_duals) {
  const Subsets& subsets = program.subsets();
  Piece rest;
  std::vector<Vertex> tuples;
  for (Row row = 0; row < subsets.rows(); ++row) {
    if (program.full(row, totals[row])) continue;
    tuples.insert(tuples.end(), subsets[row].begin(), subsets[row].end());
    rest.counts.push_back(program.remaining(row, totals[row]));
    remaining_duals.push_back(duals[row]);
  }
  rest.subsets = Subsets(subsets.order(), subsets.vertices(), std::move(tuples));
  return rest;
}

}  // namespace

std::vector<Group> dive(const Program& program, const Columns& columns,
                        const Relaxation& relaxation, Budget& budget) {
  const bool last = budget.exhausted();
  const std::vector<double> taken =
      fit_whole(program, columns, relaxation.weights, last ? 1 : kShareFixed);
  std::vector<Group> groups = columns.groups(taken);
  if (groups.empty() || last) return groups;

  const std::vector<double> totals = columns.totals(taken);
  Relaxation next;
  const Piece rest = remainder(program, totals, relaxation.duals, next.duals);
  if (std::ranges::none_of(rest.counts, [](double count) { return count > 0; })) return groups;
  const Program rest_program(rest, program.rules());
  Columns rest_columns(rest_program);
  for (Column column = 0; column < relaxation.weights.size(); ++column) {
    const auto full = [&](Row row) { return program.full(row, totals[row]); };
    if (std::ranges::any_of(columns.rows(column), full)) continue;
    rest_columns.add(columns.members(column));
    next.weights.push_back(std::max(relaxation.weights[column] - taken[column], 0.0));
  }

  Pricer pricer(rest_program);
  Budget step = budget.another(budget.left() / 6);
  generate_columns(rest_program, rest_columns, pricer, {.gap = kGap, .incumbent = kInfinity}, next,
                   step);
  budget.spend(step.spent());
  std::ranges::move(dive(rest_program, rest_columns, next, budget), std::back_inserter(groups));
  return groups;
}

}  // namespace coterie::groups
