#include "core/run_control.hpp"

#include <gtest/gtest.h>

#include <stdexcept>
#include <thread>

#include "coterie/error.hpp"

namespace coterie {
namespace {

StopReason wait_until_stopped(const RunOptions& options) {
  StopReason reason = StopReason::none;
  run_controlled(options, [&](RunControl& control) {
    while (!control.stopped()) std::this_thread::yield();
    reason = control.reason();
  });
  return reason;
}

TEST(RunControl, TimeLimitStopsTheWork) {
  EXPECT_EQ(wait_until_stopped({.time_limit = 1e-3}), StopReason::time_limit);
}

TEST(RunControl, CallbackStopsTheWorkFromTheCallersThread) {
  std::thread::id seen;
  const auto decline = [&](const Progress&) {
    seen = std::this_thread::get_id();
    return false;
  };
  EXPECT_EQ(wait_until_stopped({.on_progress = decline}), StopReason::interrupted);
  EXPECT_EQ(seen, std::this_thread::get_id());
}

TEST(RunControl, CallbacksExceptionReachesTheCaller) {
  const auto fail = [](const Progress&) -> bool { throw std::range_error("from the callback"); };
  EXPECT_THROW(wait_until_stopped({.on_progress = fail}), std::range_error);
}

TEST(RunControl, RefusesBadOptions) {
  EXPECT_THROW(wait_until_stopped({.threads = -1}), InputError);
  EXPECT_THROW(wait_until_stopped({.time_limit = 0}), InputError);
}

}  // namespace
}  // namespace coterie
