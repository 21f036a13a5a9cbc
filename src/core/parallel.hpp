#pragma once

#include <cstddef>

#include "core/blocks.hpp"

namespace coterie {

/// Calls `body(index)` in parallel for each index below `count`, `block` to a task.
template <class Body>
void for_each_index(std::size_t count, std::size_t block, const Body& body) {
  for_each_block(count, block, [&](std::size_t begin, std::size_t end) {
    for (std::size_t index = begin; index < end; ++index) body(index);
  });
}

}  // namespace coterie
