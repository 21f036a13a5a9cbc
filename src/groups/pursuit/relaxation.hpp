#pragma once

#include <vector>

#include "groups/pricing/pricer.hpp"
#include "groups/pursuit/columns.hpp"

namespace coterie::groups {

/// What is known of a piece's linear program, in which weights may be fractions.
struct Relaxation {
  std::vector<double> weights;  ///< By column; later columns have none.
  std::vector<double> duals;
  double lower_bound = 0;
};

/// When to stop. Proof of optimality is sought while it is cheap, and `gap` after that.
struct Goal {
  double gap = 0;
  Work patience = 0;     ///< The work that counts as cheap.
  double incumbent = 0;  ///< The objective of a known solution.
};

/// Column generation around Bregman iteration. Starts from `relaxation`'s weights, and leaves them
/// near the optimum, though not exactly on the rows. Returns false if the budget ran out first.
bool generate_columns(const Program& program, Columns& columns, Pricer& pricer, const Goal& goal,
                      Relaxation& relaxation, Budget& budget);

/// Column generation around the simplex method: exact, but only quick on small pieces. Returns
/// whether it reached the optimum.
bool polish(const Program& program, Columns& columns, const Pricer& pricer, Relaxation& relaxation,
            Budget& budget);

}  // namespace coterie::groups
