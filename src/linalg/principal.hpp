#pragma once

#include "linalg/dense.hpp"

namespace coterie {

/// Up to `count` leading right singular vectors of `rows`, each with its share of the rows' energy.
/// When there are many more rows and columns than that, they come from one step of subspace
/// iteration, started at the first rows, which should therefore be in random order.
[[nodiscard]] Eigenpairs<float> principal_directions(const Matrix<float>& rows, std::size_t count);

}  // namespace coterie
