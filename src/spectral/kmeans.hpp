#pragma once

#include <cstdint>
#include <vector>

#include "core/grace.hpp"
#include "linalg/matrix.hpp"

namespace coterie {

/// Labels each row with one of `k` clusters, none of them empty, by the best of several runs of
/// Lloyd's algorithm from greedy k-means++ seeds (Arthur & Vassilvitskii 2007). A run goes on
/// moving its least useful centre elsewhere for as long as that pays.
[[nodiscard]] std::vector<int> kmeans(const Matrix<float>& points, std::size_t k,
                                      std::uint64_t seed, const Grace& grace);

}  // namespace coterie
