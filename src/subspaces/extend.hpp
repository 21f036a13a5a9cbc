#pragma once

#include <functional>
#include <span>
#include <vector>

#include "coterie/cluster.hpp"
#include "subspaces/expression.hpp"

namespace coterie {

/// Distinct rows, parted into those that are clustered and those that are labelled from them.
struct Sample {
  std::vector<RowIndex> landmarks;  ///< Ascending, as are the others.
  std::vector<RowIndex> others;
};

[[nodiscard]] Sample draw_landmarks(std::span<const RowIndex> distinct, std::size_t count,
                                    std::uint64_t seed);

/// Labels rows by the landmarks that they use, a share at a time so that memory stays bounded.
/// `take` receives each share's rows, their expression and their labels.
void extend_labels(
    const Expresser& expresser, std::span<const int> landmark_labels,
    std::span<const RowIndex> others, RunControl& control,
    const std::function<void(std::span<const RowIndex>, Expression&, std::span<const int>)>& take);

[[nodiscard]] ClusterStatus status_of(const RunControl& control, bool converged);

}  // namespace coterie
