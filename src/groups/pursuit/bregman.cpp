#include "groups/pursuit/bregman.hpp"

#include <algorithm>
#include <cmath>

namespace coterie::groups {

Bregman::Bregman(const Program& program, const Columns& columns)
    : program_(&program),
      columns_(&columns),
      rows_(program.rows()),
      duals_(program.rows()),
      targets_(program.rows()) {
  for (Row row = 0; row < program.rows(); ++row) {
    const double scale = std::max(program.count(row), program.least_count());
    targets_[row] = program.count(row);
    rows_[row].penalty = 1 * std::pow(program.least_count() / scale, 1) / program.least_count();
    rows_[row].price = rows_[row].penalty * targets_[row];
  }
}

void Bregman::start_from(std::span<const double> weights) {
  adopt_new_columns();
  for (Column column = 0; column < weights.size(); ++column) {
    shift(column, weights[column] - weights_[column]);
  }
}

void Bregman::adopt_new_columns() {
  for (Column column = weights_.size(); column < columns_->size(); ++column) {
    double curvature = 0;
    for (const Row row : columns_->rows(column)) curvature += rows_[row].penalty;
    curvatures_.push_back(curvature);
    weights_.push_back(0);
  }
}

void Bregman::shift(Column column, double step) {
  weights_[column] += step;
  step *= columns_->sign(column);
  for (const Row row : columns_->rows(column)) rows_[row].price -= step * rows_[row].penalty;
}

double Bregman::update_weight(Column column) {
  double sum = 0;
  for (const Row row : columns_->rows(column)) sum += rows_[row].price;
  const double slope = (columns_->sign(column) * sum) - columns_->cost(column);
  const double step = std::max(1 * slope / curvatures_[column], -weights_[column]);
  if (step == 0) return slope;
  shift(column, step);
  return std::abs(step) * curvatures_[column];
}

void Bregman::update_targets() {
  const Rules& rules = program_->rules();
  for (Row row = 0; row < rows_.size(); ++row) {
    auto& [price, penalty] = rows_[row];
    const bool unbounded = !may_exceed_.empty() && may_exceed_[row];
    const double upper = unbounded ? kInfinity : program_->upper(row);
    const double untargeted = price - (penalty * targets_[row]);
    price = std::clamp(0.0, untargeted + (penalty * program_->lower(row)),
                       untargeted + (penalty * upper));
    price = std::clamp(price, -rules.over_cost, rules.under_cost);
    targets_[row] = (price - untargeted) / penalty;
  }
}

void Bregman::allow_excess(std::span<const Row> rows) {
  may_exceed_.resize(rows_.size());
  for (const Row row : rows) may_exceed_[row] = true;
}

double Bregman::estimate() const {
  double sum = program_->dual_objective(duals_);
  for (Column column = 0; column < weights_.size(); ++column) {
    if (weights_[column] > 0) {
      sum += weights_[column] * std::abs(columns_->reduced_cost(column, duals_));
    }
  }
  return sum;
}

void Bregman::iterate(Budget& budget) {
  adopt_new_columns();
  const bool exact = program_->exact() && may_exceed_.empty();
  const double move = std::min(movement_, 1.0);
  active_.clear();
  Work work = 0;
  if (!exact) update_targets();
  for (Column column = 0; column < columns_->size(); ++column) {
    if (update_weight(column) < -1 * move) continue;
    active_.push_back(column);
    work += 6 + (2 * std::ssize(columns_->rows(column)));
  }
  budget.spend(static_cast<Work>(2 * columns_->entries()) + (4 * Work{program_->rows()}));
  double largest = 0;
  for (int sweep = 1; sweep < 20 && !budget.stopped(); ++sweep) {
    if (!exact) update_targets();
    largest = 0;
    for (const Column column : active_) largest = std::max(largest, update_weight(column));
    budget.spend(work + (exact ? 0 : 3 * Work{program_->rows()}));
    if (largest < 0.01 * move) break;
  }
  if (!exact) update_targets();

  movement_ = largest;
  for (Row row = 0; row < rows_.size(); ++row) {
    const double step = rows_[row].price - duals_[row];
    duals_[row] = rows_[row].price;
    rows_[row].price += step;
    movement_ = std::max(movement_, std::abs(step));
  }
}

}  // namespace coterie::groups
