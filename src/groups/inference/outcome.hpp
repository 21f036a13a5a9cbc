#pragma once

#include <span>
#include <vector>

#include "groups/model/answer.hpp"

namespace coterie::groups {

/// The answers for some pieces, before it is known whether revised ones are to be preferred.
struct Outcome {
  Answer agreed;   ///< For the pieces that have just one.
  Answer pursued;  ///< For the others,
  Answer revised;  ///< and the more probable groups there.

  [[nodiscard]] Answer choose(bool revise) &&;
};

/// One for each noise level.
using Outcomes = std::vector<Outcome>;

/// Pursuit's answer to all the pieces stays, unless it is in real doubt and the revised one is
/// clearly more probable. A proof is not given up for the sake of a few groups among many.
[[nodiscard]] bool prefers_revised(std::span<const Outcomes> by_batch, std::size_t level);

}  // namespace coterie::groups
