#include "core/blocks.hpp"

#include <gtest/gtest.h>
#include <oneapi/tbb/task_group.h>

#include <atomic>

namespace coterie {
namespace {

TEST(Blocks, ALoopInsideCancelledWorkStillFinishes) {
  std::atomic<std::size_t> done = 0;
  tbb::task_group outer;
  outer.run_and_wait([&] {
    outer.cancel();
    for_each_block(100, 1, [&](std::size_t, std::size_t) { ++done; });
  });
  EXPECT_EQ(done, 100);
}

}  // namespace
}  // namespace coterie
