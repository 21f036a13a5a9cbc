#include "core/blocks.hpp"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>
#include <atomic>

namespace coterie {

void for_each_block(std::size_t count, std::size_t block,
                    const std::function<void(std::size_t, std::size_t)>& work) {
  if (count <= block) {
    if (count > 0) work(0, count);
    return;
  }
  // In an outer loop's context, an exception there would make this one return with its work undone.
  tbb::task_group_context own(tbb::task_group_context::isolated);
  std::atomic<std::size_t> next = 0;
  const auto drain = [&](int /*thread*/) {
    for (std::size_t begin = next.fetch_add(block);
         begin < count && !own.is_group_execution_cancelled(); begin = next.fetch_add(block)) {
      work(begin, std::min(begin + block, count));
    }
  };
  tbb::parallel_for(0, tbb::this_task_arena::max_concurrency(), drain, own);
}

void run_isolated(const std::function<void()>& work) { tbb::this_task_arena::isolate(work); }

}  // namespace coterie
