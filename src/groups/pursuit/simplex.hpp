#pragma once

#include <memory>
#include <span>
#include <vector>

#include "groups/model/work.hpp"
#include "groups/pursuit/columns.hpp"

class ClpSimplex;

namespace coterie::groups {

/// The program over a few columns, solved exactly by Clp. Any row may fall short at the price of
/// the group that is the row alone, so there is always a solution, for `peel` to complete.
class Simplex {
 public:
  /// `fixed` is each row's total from the columns that are not `chosen`.
  Simplex(const Program& program, const Columns& columns, std::span<const Column> chosen,
          std::span<const double> fixed);
  ~Simplex();
  Simplex(const Simplex&) = delete;
  Simplex& operator=(const Simplex&) = delete;

  /// Whether an optimum was found within the budget. Starts from the last basis.
  [[nodiscard]] bool solve(Budget& budget);
  /// Bounds the weight of chosen[index].
  void restrict(std::size_t index, double lower, double upper);

  /// Of chosen[index].
  [[nodiscard]] double cost(std::size_t index) const;
  [[nodiscard]] double objective() const;
  /// Of the chosen columns.
  [[nodiscard]] std::vector<double> weights() const;
  /// For every row of the program.
  [[nodiscard]] std::vector<double> duals() const;

 private:
  const Program* program_;
  std::size_t chosen_;
  double shortfall_cost_;
  double scale_ = 0;  ///< Clp's tolerances are absolute, so it sees weights over this.
  Lists merged_;      ///< The program's rows, all alike, behind each of Clp's.
  std::unique_ptr<ClpSimplex> model_;
};

}  // namespace coterie::groups
