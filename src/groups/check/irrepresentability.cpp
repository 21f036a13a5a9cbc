#include <algorithm>
#include <cmath>

#include "groups/check/conditions.hpp"
#include "linalg/vectors.hpp"

namespace coterie::groups {
namespace {

/// Writes (A_Tᵀ A_T)⁻¹ A_Tᵀ times the indicator of the rows, and returns its 1-norm.
double represent(const Support& support, const Matrix<double>& inverse, std::span<const Row> rows,
                 std::vector<double>& coefficients, Budget& budget) {
  std::vector<Column> holders;
  for (const Row row : rows) std::ranges::copy(support.holders(row), std::back_inserter(holders));
  std::ranges::sort(holders);
  coefficients.assign(inverse.rows(), 0);
  for (auto first = holders.begin(); first != holders.end();) {
    const auto end = std::upper_bound(first, holders.end(), *first);
    add_scaled(coefficients, static_cast<double>(end - first) / support.columns().cost(*first),
               inverse.row(*first));
    budget.spend(std::ssize(coefficients) + (20 * (end - first)));
    first = end;
  }
  double sum = 0;
  for (const double coefficient : coefficients) sum += std::abs(coefficient);
  return sum;
}

}  // namespace

Irrepresentability irrepresentability(const Support& support, double known, Budget budget) {
  const Program& program = support.program();
  const std::optional<Matrix<double>> inverse = support.inverse_gram();
  if (!inverse) return {.complete = false};

  // By the triangle inequality a clique's norm is at most the sum of its rows' norms, so those
  // serve as duals for the branch and bound.
  std::vector<double> norms(program.rows());
  std::vector<double> column_sums(inverse->rows());
  std::vector<double> coefficients;
  for (Row row = 0; row < program.rows(); ++row) {
    norms[row] = represent(support, *inverse, {&row, 1}, coefficients, budget);
    for (std::size_t i = 0; i < coefficients.size(); ++i) {
      column_sums[i] += std::abs(coefficients[i]);
    }
  }

  Irrepresentability found{.stability = std::ranges::max(column_sums)};
  std::vector<Row> rows;
  const auto to_beat = [&] { return std::max(found.value, known) * (1 + 1e-10); };
  const auto weigh = [&](std::span<const Vertex> clique, double) {
    if (!support.columns().find(clique)) {
      rows.clear();
      program.subsets().rows_within(clique, rows);
      const double value =
          represent(support, *inverse, rows, coefficients, budget) / program.cost(clique.size());
      if (value > found.value) {
        found.value = value;
        found.rival.assign(clique.begin(), clique.end());
      }
    }
    return to_beat();
  };
  // A group without one member is nearly always a close rival, and a good start prunes the most.
  for (Column column = 0; column < support.columns().size(); ++column) {
    const std::span<const Vertex> smaller = support.columns().members(column).subspan(1);
    if (std::isfinite(program.cost(smaller.size()))) weigh(smaller, 0);
  }
  found.complete = Pricer(program).enumerate(norms, to_beat(), 0, budget, weigh);
  return found;
}

}  // namespace coterie::groups
