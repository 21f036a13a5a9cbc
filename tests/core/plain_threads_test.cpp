// ThreadSanitizer cannot see how the system's oneTBB synchronises, and would report every task. So
// under it the parallel loop runs on plain threads: the linker prefers this definition.
#ifdef __SANITIZE_THREAD__

#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <future>

#include "core/blocks.hpp"

void coterie::for_each_block(std::size_t count, std::size_t block,
                             const std::function<void(std::size_t, std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  const auto drain = [&] {
    for (std::size_t begin = 0;
         (begin = next.fetch_add(block, std::memory_order_relaxed)) < count;) {
      work(begin, std::min(begin + block, count));
    }
  };
  std::future<void> helper;
  if (count > block && tbb::this_task_arena::max_concurrency() > 1) {
    helper = std::async(std::launch::async, drain);
  }
  drain();
  if (helper.valid()) helper.get();
}

void coterie::run_isolated(const std::function<void()>& work) { work(); }

#endif
