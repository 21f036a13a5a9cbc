#pragma once

#include <cstddef>
#include <span>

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

/// Agreement between two labellings of the same points. A label's value means nothing, so −1 is a
/// label like any other.
struct LabelsScore {
  std::size_t points = 0;
  std::size_t found = 0;  ///< Distinct labels.
  std::size_t truth = 0;
  double accuracy = 1;  ///< The share of points that agree under the best one-to-one matching.
  double nmi = 1;       ///< Mutual information over the arithmetic mean of the two entropies.
  double ari = 1;       ///< The adjusted Rand index: 0 by chance, and 1 for full agreement.
};

/// Throws InputError unless both have the same, positive length.
[[nodiscard]] LabelsScore score_labels(std::span<const int> found, std::span<const int> truth);

}  // namespace coterie
