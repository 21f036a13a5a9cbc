#pragma once

#include <cstddef>
#include <functional>

namespace coterie {

/// Calls work(begin, end) in parallel on consecutive blocks of `block` indices below `count`.
/// The blocks do not depend on the thread count, so results gathered by block do not either.
/// Blocks start in order: put the longest first. A thread that waits here helps with other loops.
void for_each_block(std::size_t count, std::size_t block,
                    const std::function<void(std::size_t, std::size_t)>& work);

/// Runs `work` with no such helping, as is needed while it holds a lock that other loops may want.
void run_isolated(const std::function<void()>& work);

}  // namespace coterie
