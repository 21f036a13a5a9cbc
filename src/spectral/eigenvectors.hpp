#pragma once

#include <cstdint>
#include <vector>

#include "core/grace.hpp"
#include "linalg/matrix.hpp"
#include "spectral/graph.hpp"

namespace coterie {

struct Spectrum {
  std::vector<double> values;  ///< Of the normalised Laplacian I − D^−½ W D^−½, ascending.
  Matrix<double> vectors;      ///< A row for each node, a column for each value.
  bool converged = true;
};

/// The `count` least eigenpairs of a symmetric graph's normalised Laplacian. Each component gives
/// one zero, a lone node included, and these come first: exact, and largest component first.
[[nodiscard]] Spectrum laplacian_spectrum(const Graph& graph, std::size_t count, std::uint64_t seed,
                                          const Grace& grace);

}  // namespace coterie
