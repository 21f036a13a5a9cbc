#pragma once

#include <cstdint>
#include <span>

#include "groups/inference/survey.hpp"
#include "groups/model/answer.hpp"
#include "groups/model/work.hpp"

namespace coterie::groups {

/// Whether the input is too small to tell its own kind, so that the fewest groups are the best
/// guess for this piece of it: a lone clique is one group, whatever chance might have done.
[[nodiscard]] bool goes_by_parsimony(const Program& program, std::span<const Group> groups,
                                     const Survey& survey);

/// Holds each group's confidence to its share among the answers with about as few groups. The
/// counts must be whole pairs.
void allow_for_ties(const Program& program, const Survey& survey, std::span<Group> groups,
                    const Budget& budget, std::uint64_t seed);

}  // namespace coterie::groups
