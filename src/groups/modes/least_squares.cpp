#include "groups/modes/least_squares.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace coterie::groups {
namespace {

constexpr int kMostCycles = 20;
constexpr int kSweepsPerCycle = 10;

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

double LeastSquares::relax(Column column) {
  const std::span<const Row> rows = columns_->rows(column);
  double sum = 0;
  for (const Row row : rows) sum += residuals_[row];
  const double step =
      std::max(columns_->sign(column) * sum / static_cast<double>(rows.size()), -weights_[column]);
  if (step != 0) shift(column, step);
  return std::abs(step);
}

void LeastSquares::fit(Budget& budget) {
  // With noise, there is no point in digits far below it.
  fit(std::max(1e-6 * program_->rules().band, 1e-12 * program_->least_count()), kMostCycles,
      budget);
}

void LeastSquares::fit(double enough, int cycles, Budget& budget) {
  weights_.resize(columns_->size());
  forbidden_.resize(columns_->size());
  const auto settled = [&](Column column) {
    budget.spend(10 + (3 * std::ssize(columns_->rows(column))));
    return forbidden_[column] || relax(column) <= enough;
  };
  std::vector<Column> moving;
  for (int cycle = 0; cycle < cycles; ++cycle) {
    moving.resize(columns_->size());
    std::iota(moving.begin(), moving.end(), 0);
    std::erase_if(moving, settled);
    if (moving.empty() || budget.stopped()) return;
    for (int sweep = 1; sweep < kSweepsPerCycle; ++sweep) std::erase_if(moving, settled);
  }
}

}  // namespace coterie::groups
