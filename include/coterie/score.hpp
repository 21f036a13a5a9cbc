#pragma once

#include <cstddef>

#include "coterie/counts.hpp"

namespace coterie {

/// Agreement between two lists, over their distinct groups of two or more members and positive
/// weight. Each share lies in [0, 1], and is 1 when there is nothing to get wrong.
struct GroupsScore {
  std::size_t found = 0;
  std::size_t truth = 0;
  std::size_t shared = 0;
  double jaccard = 1;        ///< |found ∩ true| / |found ∪ true|.
  double multi_jaccard = 1;  ///< Σ min / Σ max of the two weights, each rounded to a whole number.
  double precision = 1;      ///< |found ∩ true| / |found|.
  double recall = 1;         ///< |found ∩ true| / |true|.
};

/// Members are matched by label, so the two lists may number them differently.
[[nodiscard]] GroupsScore score_groups(const GroupList& found, const GroupList& truth);

}  // namespace coterie
