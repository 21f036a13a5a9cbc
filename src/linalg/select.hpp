#pragma once

#include <cstddef>
#include <span>

namespace coterie {

/// A level, `floor` or higher, that about `count` of the values exceed: no fewer if that many
/// exceed `floor`, and an eighth more at most unless there are ties. Counting in vector registers
/// is several times quicker than the branches of std::nth_element.
[[nodiscard]] float level_under_largest(std::span<const float> values, float floor,
                                        std::size_t count);

}  // namespace coterie
