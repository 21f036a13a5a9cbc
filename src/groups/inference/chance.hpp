#pragma once

#include <array>

#include "groups/inference/survey.hpp"

namespace coterie::groups {

/// The traits of a sparse graph of middling groups. They stand in for counts of a higher order, on
/// which chance seldom closes a clique.
inline constexpr std::array<float, Survey::kChanceTraits> kBeyondChance{-0.5F, 0, 0, 2, 2};

/// Traits that set the triangles of a graph against those that its degrees give by chance. In a
/// dense graph they are the evidence of how large the groups are: a group of k adds k − 2 triangles
/// to each of its pairs, and makes their counts alike.
[[nodiscard]] std::array<float, Survey::kChanceTraits> against_chance(const Piece& whole,
                                                                      const Lists& incident,
                                                                      const Survey& survey);

}  // namespace coterie::groups
