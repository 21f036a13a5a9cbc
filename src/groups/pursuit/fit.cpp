#include "groups/pursuit/fit.hpp"

#include <algorithm>
#include <utility>

namespace coterie::groups {
namespace {

/// Weights that only grow, and only as far as the rows have need and room.
class Filling {
 public:
  Filling(const Program& program, const Columns& columns)
      : program_(&program), columns_(&columns), weights_(columns.size()), totals_(program.rows()) {}

  void raise(Column column, double step) {
    const std::span<const Row> rows = columns_->rows(column);
    for (const Row row : rows) {
      const double room = program_->upper(row) - totals_[row];
      const bool hard = std::isinf(program_->rules().over_cost);
      if (hard && step > room + program_->tolerance(row)) step = room;
    }
    const auto helps = [&](Row row) {
      return std::min(step, program_->lower(row) - totals_[row]) > program_->tolerance(row);
    };
    if (std::ranges::none_of(rows, helps)) return;
    weights_[column] += step;
    for (const Row row : rows) totals_[row] += step;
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

double whole_part(double weight) { return std::floor(weight + kWholeTolerance); }
double fraction(double weight) { return is_whole(weight) ? 0 : weight - std::floor(weight); }

}  // namespace

std::vector<double> fit(const Program& program, const Columns& columns,
                        std::span<const double> weights) {
  // With negative weights a row's total need not grow towards its count.
  if (program.rules().allow_negative) return {weights.begin(), weights.end()};
  Filling filling(program, columns);
  for (const auto& [weight, column] : ranked(weights, std::identity()))
    filling.raise(column, weight);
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

}  // namespace coterie::groups
