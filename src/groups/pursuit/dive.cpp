#include <algorithm>

#include <utility>

#include "groups/model/batches.hpp"
#include "groups/pursuit/finish.hpp"
#include "groups/pursuit/fit.hpp"
#include "groups/pursuit/pursuit.hpp"

namespace coterie::groups {
namespace {

/// Each step settles this share of the doubtful weight, and solves the rest to within this gap.
constexpr double kShareFixed = 0.25;
constexpr double kGap = 3e-3;
/// The pieces that are left divide this share of the budget, so all steps together stay in bounds.
constexpr double kShareOfWork = 0.4;
/// A remainder of less than this share of the rows decides little, and gets less in proportion.
constexpr double kLeastShareLeft = 0.05;
constexpr Work kLeastWork = 1'000'000;

/// What the relaxation knows of the pieces that are left once some weight is taken.
class Inheritance {
 public:
  Inheritance(const Program& program, const Columns& columns, const Relaxation& relaxation,
              std::span<const double> taken, std::span<const double> totals)
      : program_(&program), columns_(&columns), relaxation_(&relaxation), taken_(taken) {
    const auto full = [&](Row row) { return program.full(row, totals[row]); };
    by_first_row_ = Lists::gather(program.rows(), [&](auto add) {
      for (Column column = 0; column < relaxation.weights.size(); ++column) {
        if (std::ranges::none_of(columns.rows(column), full)) add(columns.rows(column)[0], column);
      }
    });
  }

  [[nodiscard]] WarmStart of(const Piece& piece) const {
    WarmStart warm;
    std::vector<Vertex> tuple;
    for (Row own = 0; own < piece.subsets.rows(); ++own) {
      tuple.clear();
      for (const Vertex vertex : piece.subsets[own]) tuple.push_back(piece.origin[vertex]);
      const Row row = program_->subsets().starting_with(tuple).begin;
      warm.duals.push_back(relaxation_->duals[row]);
      for (const Column column : by_first_row_[row]) {
        warm.columns.push_back(
            columns_->group(column, std::max(0.0, relaxation_->weights[column] - taken_[column])));
      }
    }
    piece.localise(warm.columns);
    return warm;
  }

 private:
  const Program* program_;
  const Columns* columns_;
  const Relaxation* relaxation_;
  std::span<const double> taken_;
  Lists by_first_row_;  ///< The columns that still have room.
};

}  // namespace

std::vector<Group> dive(const Program& program, const Columns& columns,
                        const Relaxation& relaxation, const Budget& budget) {
  const bool last = budget.exhausted();
  const auto settle = program.rules().whole ? fit_whole : fit_saturated;
  const std::vector<double> taken =
      settle(program, columns, relaxation.weights, last ? 1 : kShareFixed);
  std::vector<Group> groups = columns.groups(taken);
  if (groups.empty() || last) return groups;

  const std::vector<double> totals = columns.totals(taken);
  const Piece rest = program.remainder(totals);
  const Inheritance inheritance(program, columns, relaxation, taken, totals);
  const double work_per_row = static_cast<double>(budget.left()) /
                              std::max(1.0 + rest.subsets.rows(), kLeastShareLeft * program.rows());
  const auto solve = [&](const Piece& piece, Answer& sum) {
    WarmStart warm = inheritance.of(piece);
    const Row rows = piece.subsets.rows();
    const auto share =
        static_cast<Work>(kShareOfWork * std::min<double>(work_per_row * rows, default_work(rows)));
    const Program part(piece, program.rules());
    sum.add(pursue(part, kGap, budget.another(kLeastWork + share), &warm), piece);
  };
  for (Answer& answer : solve_batches(rest, split(rest.subsets), kBatchRows, Answer(), solve)) {
    append(groups, std::move(answer.groups));
  }
  return groups;
}

}  // namespace coterie::groups
