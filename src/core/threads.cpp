#include "coterie/threads.hpp"

#include <fmt/format.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>

#include "coterie/error.hpp"

namespace coterie {

void with_threads(int threads, const std::function<void()>& work) {
  if (threads < 0) throw InputError(fmt::format("threads is {}, but must be 0 or more", threads));
  const int cores = tbb::info::default_concurrency();
  tbb::task_arena(threads == 0 ? cores : std::min(threads, cores)).execute(work);
}

int thread_count() { return tbb::this_task_arena::max_concurrency(); }

}  // namespace coterie
