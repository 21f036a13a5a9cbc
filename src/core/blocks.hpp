#pragma once

#include <cstddef>
#include <functional>

namespace coterie {

/// Calls work(begin, end) in parallel on consecutive blocks of `block` indices below `count`.
/// The blocks do not depend on the thread count, so results gathered by block do not either.
/// Blocks start in order: put the longest first.
void for_each_block(std::size_t count, std::size_t block,
                    const std::function<void(std::size_t, std::size_t)>& work);

}  // namespace coterie
