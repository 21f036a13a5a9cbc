#pragma once

#include <span>

#include "coterie/cluster.hpp"
#include "linalg/matrix.hpp"

// Functions applied entry by entry to a point x. Each writes one row of `out` for each function,
// centred and of unit length, or zeros if the function is constant on x.

namespace coterie {

/// x, then as many functions of the basis as `out` has room for, on x scaled to [0, 1].
void expand_in_basis(Basis basis, std::span<const double> x, View<float> out);

/// x, then its entries' ranks, which no increasing curve changes. Ties share their mean rank.
void expand_in_ranks(std::span<const double> x, View<float> out);

/// Gram–Schmidt on rows of at most unit length. A row that depends on earlier ones becomes zeros.
void orthonormalise_rows(View<float> rows);

}  // namespace coterie
