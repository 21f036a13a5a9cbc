#include "groups/pursuit/fit.hpp"

#include <algorithm>
#include <utility>

namespace coterie::groups {
namespace {

/// A weight within this share of a whole number, or of filling a row, is as good as there.
constexpr double kNear = 0.05;

/// Weights that only grow, and only as far as the rows have need and room.
class Filling {
 public:
  Filling(const Program& program, const Columns& columns)
      : program_(&program),
        columns_(&columns),
        weights_(columns.size()),
        totals_(filled<double>(program.rows())) {}

  void raise(Column column, double step) {
    const std::span<const Row> rows = columns_->rows(column);
    const auto overflows = [&](Row row) {
      return step > program_->upper(row) - totals_[row] + program_->tolerance(row);
    };
    if (std::isinf(program_->rules().over_cost) && std::ranges::any_of(rows, overflows)) {
      step = room(column);
    }
    const auto helps = [&](Row row) {
      return std::min(step, program_->lower(row) - totals_[row]) > program_->tolerance(row);
    };
    if (std::ranges::none_of(rows, helps)) return;
    weights_[column] += step;
    for (const Row row : rows) totals_[row] += step;
  }

  [[nodiscard]] double room(Column column) const {
    return program_->room(columns_->rows(column), totals_);
  }

  [[nodiscard]] std::vector<double> weights() && { return std::move(weights_); }

 private:
  const Program* program_;
  const Columns* columns_;
  std::vector<double> weights_;
  std::vector<double> totals_;
};

/// The columns with a positive part(weight), and that part, largest first.
template <class Part>
std::vector<std::pair<double, Column>> ranked(std::span<const double> weights, Part part) {
  std::vector<std::pair<double, Column>> parts;
  for (Column column = 0; column < weights.size(); ++column) {
    if (part(weights[column]) > 0) parts.emplace_back(part(weights[column]), column);
  }
  std::ranges::stable_sort(parts, std::greater(), &std::pair<double, Column>::first);
  return parts;
}

double whole_part(double weight) { return std::floor(weight + kNear); }
double fraction(double weight) { return std::max(weight - whole_part(weight), 0.0); }

}  // namespace

std::vector<double> fit(const Program& program, const Columns& columns,
                        std::span<const double> weights) {
  // With negative weights a row's total need not grow towards its count.
  if (program.rules().allow_negative) return {weights.begin(), weights.end()};
  Filling filling(program, columns);
  for (const auto& [weight, column] : ranked(weights, std::identity())) {
    filling.raise(column, weight);
  }
  return std::move(filling).weights();
}

std::vector<double> fit_whole(const Program& program, const Columns& columns,
                              std::span<const double> weights, double share) {
  Filling filling(program, columns);
  for (const auto& [part, column] : ranked(weights, whole_part)) filling.raise(column, part);
  double untried = 0;
  for (const double weight : weights) untried += share * fraction(weight);
  for (const auto& [part, column] : ranked(weights, fraction)) {
    if (untried <= 0) break;
    filling.raise(column, 1);
    untried -= part;
  }
  return std::move(filling).weights();
}

std::vector<double> fit_saturated(const Program& program, const Columns& columns,
                                  std::span<const double> weights, double share) {
  Filling filling(program, columns);
  auto open = ranked(weights, std::identity());
  double left = 0;
  for (const auto& [weight, column] : open) left += weight;
  // Filling one column leaves less room for its neighbours, so each level is tried until it stalls.
  const auto fill = [&](double level) {
    const auto filled = [&](const std::pair<double, Column>& entry) {
      const double room = filling.room(entry.second);
      if (entry.first < level * room) return false;
      filling.raise(entry.second, room);
      left -= entry.first;
      return true;
    };
    while (100 * std::erase_if(open, filled) > open.size()) {
    }
  };
  fill(1 - kNear);
  const double enough = (1 - share) * left;
  for (int tenths = 9; tenths > 0 && left > enough; --tenths) fill(tenths / 10.0);
  return std::move(filling).weights();
}

}  // namespace coterie::groups
