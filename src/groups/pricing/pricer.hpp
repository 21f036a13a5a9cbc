#pragma once

#include <span>
#include <vector>

#include "groups/model/lists.hpp"
#include "groups/model/program.hpp"
#include "groups/model/work.hpp"
#include "groups/pricing/exact.hpp"

namespace coterie::groups {

/// Cliques whose dual sum is too large for their cost, or too far below zero.
struct Violations {
  Lists positive;
  Lists negative;  ///< Only where the rules allow negative weights.
};

/// Searches a program's cliques, without listing them, for those that the duals favour.
/// Regions are searched in parallel.
class Pricer {
 public:
  explicit Pricer(const Program& program);

  /// Finds cliques whose dual sum exceeds `ratio` times their cost, where the duals have moved by
  /// more than ratio − 1 since the last call. May miss some.
  [[nodiscard]] Violations greedy(std::span<const double> duals, double ratio, Budget& budget);

  struct Proof {
    Violations violations;
    double lower_bound = 0;  ///< Valid whatever the duals and the effort.
    /// The rows with a dual above or near zero in regions that ran out of effort. Many small duals
    /// of both signs are what make a search hard.
    std::vector<Row> frustrated;
  };
  /// Searches every region by branch and bound, with up to `effort` for each of its rows, and
  /// shrinks the duals there by the ratio that it proves, which makes them feasible.
  [[nodiscard]] Proof exact(std::span<const double> duals, double ratio, Work effort,
                            Budget& budget, Aim aim = Aim::bound) const;

  /// Visits, one region after another, the cliques whose dual sum exceeds `ratio` times their cost
  /// minus `slack`; some more than once. Returns false if the budget ran out first.
  bool enumerate(std::span<const double> duals, double ratio, double slack, Budget& budget,
                 const CliqueVisit& visit) const;

 private:
  template <class Search>
  Violations search_regions(Budget& budget, Search&& search) const;

  const Program* program_;
  Region::Plan plan_;
  std::size_t block_;           ///< Regions in one parallel task.
  std::vector<double> priced_;  ///< Each row's dual when greedy pricing last looked at it.
};

}  // namespace coterie::groups
