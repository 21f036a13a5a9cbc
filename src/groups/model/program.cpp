#include "groups/model/program.hpp"

#include <numeric>

namespace coterie::groups {

Program::Program(const Piece& piece, const Rules& rules) : piece_(&piece), rules_(&rules) {
  const int order = piece.subsets.order();
  int largest = piece.subsets.clique_size_bound();
  if (!rules.sizes.empty()) largest = std::min(largest, rules.sizes.back());
  costs_.assign(largest + 1, kInfinity);
  for (int size = order; size <= largest; ++size) {
    if (rules.sizes.empty() || std::ranges::binary_search(rules.sizes, size)) {
      costs_[size] = column_norm(size, order);
    }
  }
  double least_scale = kInfinity;
  double greatest_scale = 0;
  for (Row row = 0; row < rows(); ++row) {
    if (count(row) <= 0) continue;
    least_count_ = std::min(least_count_, count(row));
    least_scale = std::min(least_scale, scale(row));
    greatest_scale = std::max(greatest_scale, scale(row));
  }
  if (std::isinf(least_count_)) least_count_ = least_scale = greatest_scale = 1;
  // Through the groups that they share, heavy rows pass their errors on to light ones.
  const double inherited = std::max(rules.precision * std::min(greatest_scale, 100 * least_scale),
                                    1e-12 * greatest_scale);
  least_tolerance_ = std::min(inherited, least_count_ / 500);
}

Lists Program::rows_of(std::span<const Group> groups) const {
  return Lists::generate(groups.size(), [&](std::size_t i, std::vector<Row>& rows) {
    subsets().rows_within(groups[i].members, rows);
  });
}

std::vector<double> Program::totals(std::span<const Group> groups) const {
  std::vector totals = filled<double>(rows());
  const Lists inside = rows_of(groups);
  for (std::size_t i = 0; i < groups.size(); ++i) {
    for (const Row row : inside[i]) totals[row] += groups[i].weight;
  }
  return totals;
}

double Program::room(std::span<const Row> rows, std::span<const double> totals) const {
  const Row tightest = std::ranges::min(
      rows, {}, [&](Row row) { return upper(row) - totals[row] + tolerance(row); });
  return upper(tightest) - totals[tightest];
}

Piece Program::remainder(std::span<const double> totals) const {
  Piece rest;
  std::vector<Vertex> tuples;
  for (Row row = 0; row < rows(); ++row) {
    if (full(row, totals[row])) continue;
    tuples.insert(tuples.end(), subsets()[row].begin(), subsets()[row].end());
    rest.counts.push_back(remaining(row, totals[row]));
    rest.scales.push_back(scale(row));
  }
  rest.subsets = Subsets(subsets().order(), subsets().vertices(), std::move(tuples));
  return rest;
}

double Program::objective(std::span<const Group> groups, std::span<const double> totals) const {
  double sum = 0;
  for (const Group& group : groups) sum += cost(group.members.size()) * std::abs(group.weight);
  return sum + sum_over_rows([&](Row row) {
           const double shortfall = lower(row) - totals[row];
           const double excess = totals[row] - upper(row);
           if (shortfall > tolerance(row)) return rules_->under_cost * shortfall;
           return excess > tolerance(row) ? rules_->over_cost * excess : 0;
         });
}

double Program::dual_objective(std::span<const double> duals) const {
  return sum_over_rows([&](Row row) {
    return duals[row] == 0 ? 0 : duals[row] * (duals[row] > 0 ? lower(row) : upper(row));
  });
}

double Program::greatest_objective() const {
  if (rules_->allow_negative || std::isfinite(rules_->over_cost)) return kInfinity;
  // A column costs no more than its number of rows. The factor leaves room for rounding.
  return 2 * sum_over_rows([&](Row row) { return upper(row); });
}

double Program::trivial_bound() const {
  const double dual =
      std::min({1 / column_norm(max_size(), subsets().order()), rules_->under_cost, 1.0});
  const double sum = sum_over_rows([&](Row row) { return std::max(lower(row), 0.0); });
  if (std::isfinite(rules_->under_cost)) return dual * sum;

  // A member's groups weigh at least its heaviest row, and each costs at least 1/j a member.
  std::vector<double> heaviest(subsets().vertices());
  for (Row row = 0; row < rows(); ++row) {
    for (const Vertex vertex : subsets()[row]) {
      heaviest[vertex] = std::max(heaviest[vertex], lower(row));
    }
  }
  return std::max(dual * sum, std::reduce(heaviest.begin(), heaviest.end()) / subsets().order());
}

}  // namespace coterie::groups
