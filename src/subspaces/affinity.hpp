#pragma once

#include <cstddef>

#include "spectral/graph.hpp"

namespace coterie {

/// A point is linked to the `count` whose profiles are most like its own. The one of rank r gets a
/// weight in proportion to cosine^sharpness / r^decay.
struct NeighbourRule {
  std::size_t count = 0;
  double sharpness = 1;
  double decay = 0;
};

/// A symmetric graph that links points which use, and are used by, the same points.
/// A stray coefficient makes a wrong link in `uses`, but hardly moves a whole profile.
[[nodiscard]] Graph shared_neighbours(Graph uses, const NeighbourRule& rule);

}  // namespace coterie
