#pragma once

#include <vector>

#include "groups/model/program.hpp"

namespace coterie::groups {

/// Adds groups greedily until no row falls short, as far as groups of the allowed sizes can do
/// that and cost less than the shortfall.
///
/// The first row that falls short grows into a clique by taking each vertex that fits, in order.
/// Rarely seen vertices come first and belong to few groups, so their cliques tend to be true ones.
/// Returns the objective of all the groups.
double peel(const Program& program, std::vector<Group>& groups);

}  // namespace coterie::groups
