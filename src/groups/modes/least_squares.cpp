#include "groups/modes/least_squares.hpp"

#include <algorithm>
#include <cmath>

namespace coterie::groups {
namespace {

constexpr int kMostSweeps = 200;

}  // namespace

LeastSquares::LeastSquares(const Program& program, const Columns& columns)
    : program_(&program), columns_(&columns), residuals_(program.piece().counts) {}

void LeastSquares::shift(Column column, double step) {
  weights_[column] += step;
  for (const Row row : columns_->rows(column)) residuals_[row] -= columns_->sign(column) * step;
}

void LeastSquares::forbid(Column column) {
  shift(column, -weights_[column]);
  forbidden_[column] = true;
}

void LeastSquares::fit(Budget& budget) {
  weights_.resize(columns_->size());
  forbidden_.resize(columns_->size());
  // With noise, there is no point in digits far below it.
  const double enough = std::max(1e-6 * program_->rules().band, 1e-12 * program_->least_count());
  for (int sweep = 0; sweep < kMostSweeps && (sweep == 0 || !budget.stopped()); ++sweep) {
    double largest = 0;
    for (Column column = 0; column < columns_->size(); ++column) {
      if (forbidden_[column]) continue;
      const std::span<const Row> rows = columns_->rows(column);
      double sum = 0;
      for (const Row row : rows) sum += residuals_[row];
      const double step = std::max(columns_->sign(column) * sum / static_cast<double>(rows.size()),
                                   -weights_[column]);
      if (step != 0) shift(column, step);
      largest = std::max(largest, std::abs(step));
    }
    budget.spend(static_cast<Work>(3 * columns_->entries()));
    if (largest <= enough) break;
  }
}

}  // namespace coterie::groups
