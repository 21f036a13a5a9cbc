#include <algorithm>

#include "groups/pursuit/blocks.hpp"
#include "groups/pursuit/finish.hpp"
#include "groups/pursuit/peel.hpp"

namespace coterie::groups {
namespace {

/// A weight this close, as a share, to the one that a row dictates is taken to be that one.
constexpr double kAgreement = 1e-3;
/// Unused columns with a reduced cost under this stay in play, as the duals are not exact.
constexpr double kInPlay = 0.01;

/// Repeatedly fixes a weight that is the only open one on a tight row. Returns which it fixed.
std::vector<bool> settle(const Program& program, const Columns& columns, Relaxation& relaxation) {
  std::vector<double>& weights = relaxation.weights;
  struct Tally {
    std::uint32_t open = 0;
    Column sum = 0;  ///< Of the open columns' indices: the column itself once only one is left.
    double total = 0;
  };
  std::vector<Tally> tally(program.rows());
  std::vector<Column> pending;
  for (Column column = 0; column < weights.size(); ++column) {
    const std::span<const Row> rows = columns.rows(column);
    if (weights[column] < kAgreement * kAgreement * program.least_count()) weights[column] = 0;
    if (weights[column] == 0) continue;
    pending.push_back(column);
    for (const Row row : rows) {
      ++tally[row].open;
      tally[row].sum += column;
    }
  }

  std::vector<bool> settled(columns.size());
  for (std::size_t next = 0; next < pending.size(); ++next) {
    const Column column = pending[next];
    if (settled[column]) continue;
    // The lightest row carries the least rounding error.
    double lightest = kInfinity;
    double weight = weights[column];
    for (const Row row : columns.rows(column)) {
      if (tally[row].open > 1 || relaxation.duals[row] == 0) continue;
      const double side = relaxation.duals[row] > 0 ? program.lower(row) : program.upper(row);
      const double dictated = columns.sign(column) * (side - tally[row].total);
      if (side < lightest && std::abs(dictated - weights[column]) < kAgreement * dictated) {
        lightest = side;
        weight = dictated;
      }
    }
    if (std::isinf(lightest)) continue;
    settled[column] = true;
    weights[column] = weight;
    for (const Row row : columns.rows(column)) {
      tally[row].total += columns.sign(column) * weight;
      tally[row].sum -= column;
      if (--tally[row].open == 1) pending.push_back(tally[row].sum);
    }
  }
  return settled;
}

}  // namespace

void snap_to_vertex(const Program& program, const Columns& columns, Relaxation& relaxation,
                    Budget& budget) {
  relaxation.weights.resize(columns.size());
  const std::vector<bool> settled = settle(program, columns, relaxation);
  std::vector<Column> free;
  for (Column column = 0; column < columns.size(); ++column) {
    if (settled[column]) continue;
    if (relaxation.weights[column] > 0 ||
        columns.reduced_cost(column, relaxation.duals) < kInPlay) {
      free.push_back(column);
    }
  }
  solve_blocks(program, columns, free, relaxation.weights, budget,
               [](Simplex& simplex, Budget& share) {
                 return simplex.solve(share) ? simplex.weights() : std::vector<double>();
               });
}

std::vector<Group> make_feasible(const Program& program, const Columns& columns,
                                 std::span<const double> weights, bool whole) {
  if (program.rules().allow_negative) return columns.groups(weights);
  std::vector<double> kept(weights.size());
  std::vector<double> total(program.rows());
  const auto raise = [&](Column column, double step) {
    bool needed = false;
    for (const Row row : columns.rows(column)) {
      const double room = program.upper(row) - total[row];
      if (std::isinf(program.rules().over_cost) && step > room + program.tolerance(row))
        step = room;
    }
    for (const Row row : columns.rows(column)) {
      needed |= std::min(step, program.lower(row) - total[row]) > program.tolerance(row);
    }
    if (!needed) return;
    kept[column] += step;
    for (const Row row : columns.rows(column)) total[row] += step;
  };
  const auto raise_all = [&](auto amount) {
    std::vector<std::pair<double, Column>> steps;
    for (Column column = 0; column < weights.size(); ++column) {
      if (amount(column) > 0) steps.emplace_back(-amount(column), column);
    }
    std::ranges::sort(steps);
    for (const auto& [step, column] : steps) raise(column, whole ? std::ceil(-step) : -step);
  };

  raise_all([&](Column c) { return whole ? std::floor(weights[c] + 1e-6) : weights[c]; });
  if (whole) raise_all([&](Column c) { return is_whole(weights[c]) ? 0 : weights[c] - kept[c]; });
  std::vector<Group> groups = columns.groups(kept);
  peel(program, groups);
  return groups;
}

}  // namespace coterie::groups
