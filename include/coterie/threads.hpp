#pragma once

#include <functional>

namespace coterie {

/// Calls `work`, within which reading, writing, `project` and scoring use at most `threads`
/// threads. Elsewhere, or for 0, they use every core. Solvers go by RunOptions::threads instead.
void with_threads(int threads, const std::function<void()>& work);

/// How many threads a parallel loop would get here.
[[nodiscard]] int thread_count();

}  // namespace coterie
