#include "groups/modes/denoise.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "groups/modes/least_squares.hpp"

namespace coterie::groups {

namespace {

/// Drops the groups that noise could have made. That takes a weight of δ where a group stands
/// alone, but 2δ inside a heavier group, whose other rows may err the other way.
void prune(const Columns& columns, double noise, LeastSquares& squares) {
  const std::vector<double> weights = squares.weights();
  const std::vector<double> totals = columns.totals(weights);
  for (Column column = 0; column < columns.size(); ++column) {
    const auto alone = [&](Row row) {
      return std::abs(totals[row]) - weights[column] < weights[column];
    };
    const double threshold = std::ranges::any_of(columns.rows(column), alone) ? noise : 2 * noise;
    if (weights[column] <= threshold) squares.forbid(column);
  }
}

}  // namespace

Answer denoise(const Program& program, double gap, Budget budget, WarmStart* warm) {
  Answer answer = pursue(program, gap, budget, warm);
  if (std::isinf(answer.objective)) return answer;
  Columns columns(program);
  columns.add(answer.groups);
  LeastSquares squares(program, columns);
  // Dropping the lightest first lets the weight that they held return to the others.
  for (const double share : {0.5, 1.0, 1.0}) {
    squares.fit(budget);
    prune(columns, share * program.rules().band, squares);
  }
  squares.fit(budget);
  answer.groups = columns.groups(squares.weights());
  answer.estimated = true;
  return answer;
}

double estimate_noise(const Piece& piece) {
  // Most small cliques have two rows that only noise sets apart: those from one group alone.
  constexpr std::size_t kSample = 1 << 20;
  std::vector<double> gaps;
  std::vector<double> values;
  std::size_t seen = 0;
  std::size_t stride = 1;
  for_each_simplex(piece.subsets, [&](std::span<const Row> rows) {
    if (seen++ % stride != 0) return;
    values.clear();
    for (const Row row : rows) values.push_back(piece.counts[row]);
    std::ranges::sort(values);
    std::adjacent_difference(values.begin(), values.end(), values.begin());
    gaps.push_back(*std::min_element(values.begin() + 1, values.end()));
    if (gaps.size() < kSample) return;
    for (std::size_t i = 0; i < kSample / 2; ++i) gaps[i] = gaps[2 * i];
    gaps.resize(kSample / 2);
    stride *= 2;
  });
  if (gaps.empty()) return 0;
  const auto median = gaps.begin() + (std::ssize(gaps) / 2);
  std::ranges::nth_element(gaps, median);
  // Of j + 1 values uniform on ±δ, the closest two are over g apart with chance (1 − jg/2δ)^(j+1).
  const double order = piece.subsets.order();
  return *median * order / (2 * (1 - std::pow(0.5, 1 / (order + 1))));
}

}  // namespace coterie::groups
