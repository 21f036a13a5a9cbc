#include <algorithm>

#include "groups/pursuit/blocks.hpp"
#include "groups/pursuit/finish.hpp"

namespace coterie::groups {
namespace {

/// A weight this close, as a share, to the one that a row dictates is taken to be that one.
constexpr double kAgreement = 1e-5;
/// Weights under this share of the least count are what iteration left behind.
constexpr double kDust = 1e-7;
/// Unused columns with a reduced cost under this stay in play, as the duals are not exact.
constexpr double kInPlay = 0.1;

/// Past this many columns in use a basis is too dense for the simplex method to be worth starting.
constexpr int kLargestBasis = 2500;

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
    if (weights[column] < kDust * program.least_count()) weights[column] = 0;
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

bool snap_to_vertex(const Program& program, const Columns& columns, Relaxation& relaxation,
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
  return solve_blocks(program, columns, free, kLargestBasis, relaxation.weights, budget,
                      [](Simplex& simplex, Budget& share) {
                        return simplex.solve(share) ? simplex.weights() : std::vector<double>();
                      });
}

}  // namespace coterie::groups
