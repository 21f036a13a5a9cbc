#pragma once

#include <span>

#include "subspaces/recipe.hpp"

namespace coterie {

/// The recipe's functions of each chosen row, projected: `recipe.functions` rows for each.
/// After a stop, the rest are zeros.
[[nodiscard]] Matrix<float> expand_rows(const Recipe& recipe, const Rows& rows,
                                        std::span<const RowIndex> chosen,
                                        const RunControl& control);

/// An orthonormal basis of each point's q functions from `first`. With q = 1, unit targets.
[[nodiscard]] Dictionary select_functions(const Recipe& recipe, const Matrix<float>& expanded,
                                          std::size_t first, std::size_t q);

}  // namespace coterie
