#include "groups/pursuit/bregman.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <utility>

#include "core/parallel.hpp"

namespace coterie::groups {
namespace {

/// ρ_σ is this over the row's count, so scale does not matter and duals gather on light rows.
constexpr double kPenalty = 0.5;
constexpr double kOverRelaxation = 1.3;
/// A round has up to this many passes, each worth up to kSweeps + 1 sweeps of the likely columns.
constexpr int kPasses = 5;
constexpr Work kSweeps = 3;
/// Changes under these shares of the last round's movement end the round, and rest a column.
constexpr double kRoundDone = 0.01;
constexpr double kColumnStill = 0.003;

}  // namespace

Bregman::Bregman(const Program& program, const Columns& columns, std::span<const double> weights,
                 std::span<const double> duals)
    : program_(&program),
      columns_(&columns),
      districts_(program.rows()),
      rows_(filled<RowState>(program.rows())),
      duals_(filled<double>(program.rows())) {
  std::ranges::copy(duals, duals_.begin());
  for_each_index(program.rows(), kRowsPerTask, [&](Row row) {
    const double penalty = kPenalty / std::max(std::abs(program.count(row)), program.least_count());
    rows_[row] = {.level = duals_[row] + (penalty * program.count(row)), .penalty = penalty};
  });
  if (!program.exact()) adopt_bands();
  weights_.resize(columns.size());
  run_both([&] { adopt_new_columns(); },
           [&] {
             for (Column column = 0; column < weights.size(); ++column) {
               shift(column, weights[column]);
             }
           });
}

void Bregman::adopt_bands() {
  if (!bands_.empty()) return;
  enlarge(bands_, rows_.size());
  for_each_index(rows_.size(), kRowsPerTask, [&](Row row) {
    bands_[row] = {.from = rows_[row].penalty * (program_->count(row) - program_->upper(row)),
                   .to = rows_[row].penalty * (program_->count(row) - program_->lower(row))};
  });
}

void Bregman::allow_excess(std::span<const Row> rows) {
  adopt_bands();
  for (const Row row : rows) bands_[row].from = -kInfinity;
}

void Bregman::adopt_new_columns() {
  const Column known = curvatures_.size();
  curvatures_.resize(columns_->size());
  const auto add_up = [&](Column added) {
    for (const Row row : columns_->rows(known + added)) {
      curvatures_[known + added] += rows_[row].penalty;
    }
  };
  run_both([&] { districts_.update(*columns_); },
           [&] { for_each_index(columns_->size() - known, kGroupsPerTask, add_up); });
}

inline double Bregman::price(Row row) const {
  const double level = rows_[row].level;
  if (bands_.empty()) return level;
  const double shrunk = level - std::min(std::max(level, bands_[row].from), bands_[row].to);
  return std::min(std::max(shrunk, -program_->rules().over_cost), program_->rules().under_cost);
}

inline void Bregman::shift(Column column, double step) {
  weights_[column] += step;
  step *= columns_->sign(column);
  for (const Row row : columns_->rows(column)) rows_[row].level -= step * rows_[row].penalty;
}

inline double Bregman::update_weight(Column column) {
  double sum = 0;
  for (const Row row : columns_->rows(column)) sum += price(row);
  const double slope = (columns_->sign(column) * sum) - columns_->cost(column);
  if (slope <= 0 && weights_[column] == 0) return slope;
  const double step = std::max(kOverRelaxation * slope / curvatures_[column], -weights_[column]);
  shift(column, step);
  return std::abs(step) * curvatures_[column];
}

double Bregman::sweep(std::vector<Column>& columns, double still, Work& work) {
  double largest = 0;
  std::size_t kept = 0;
  for (const Column column : columns) {
    const double change = update_weight(column);
    largest = std::max(largest, change);
    work += 8 + (2 * std::ssize(columns_->rows(column)));
    if (change >= still) columns[kept++] = column;
  }
  columns.resize(kept);
  return largest;
}

Bregman::Descent Bregman::descend(std::span<const Column> columns, const Budget& budget) {
  const double scale = std::min(movement_, 1.0);
  // Work narrows from all columns, to those with a chance of weight, to those still moving.
  std::vector<Column> likely(columns.begin(), columns.end());
  std::vector<Column> moving;
  Work work = 0;
  double largest = sweep(likely, -scale, work);
  for (int pass = 0; pass < kPasses && largest > kRoundDone * scale && !budget.stopped(); ++pass) {
    moving = likely;
    const Work before = work;
    largest = sweep(moving, kColumnStill * scale, work);
    const Work end = work + (kSweeps * (work - before));
    while (!moving.empty() && work < end) sweep(moving, kColumnStill * scale, work);
  }
  return {.movement = largest, .work = work};
}

Bregman::Descent Bregman::update_duals(Row begin, Row end) {
  Descent descent{.work = 2 * Work{end - begin}};
  for (Row row = begin; row < end; ++row) {
    const double dual = price(row);
    const double step = dual - std::exchange(duals_[row], dual);
    rows_[row].level += step;
    descent.movement = std::max(descent.movement, std::abs(step));
  }
  return descent;
}

void Bregman::start_round(const Budget& budget) { core_ = descend(districts_.core(), budget); }

void Bregman::iterate(Budget& budget) {
  weights_.resize(columns_->size());
  const std::size_t known = districts_.core().size();
  adopt_new_columns();
  if (core_) {
    core_->work += descend(districts_.core().subspan(known), budget).work;
  } else {
    start_round(budget);
  }
  Descent total = *std::exchange(core_, std::nullopt);
  std::mutex mutex;
  const auto record = [&](const Descent& part) {
    const std::scoped_lock lock(mutex);
    total.movement = std::max(total.movement, part.movement);
    total.work += part.work;
  };
  for (std::size_t index = districts_.layers(); index-- > 0;) {
    const Lists& layer = districts_.layer(index);
    for_each_index(layer.size(), 1, [&](std::size_t i) { record(descend(layer[i], budget)); });
  }
  for_each_block(rows_.size(), kRowsPerTask,
                 [&](Row begin, Row end) { record(update_duals(begin, end)); });
  movement_ = total.movement;
  budget.spend(total.work);
}

double Bregman::estimate() const {
  const auto excess = [&](Column column) {
    return weights_[column] > 0
               ? weights_[column] * std::abs(columns_->reduced_cost(column, duals_))
               : 0;
  };
  return program_->dual_objective(duals_) +
         sum_in_parallel(weights_.size(), kGroupsPerTask, excess);
}

}  // namespace coterie::groups
