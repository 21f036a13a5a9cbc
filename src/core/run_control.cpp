#include "core/run_control.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <future>

#include "coterie/error.hpp"
#include "coterie/threads.hpp"

namespace coterie {
namespace {

using Seconds = std::chrono::duration<double>;
constexpr double kWatchInterval = 0.05;

void validate(const RunOptions& options) {
  if (!(options.time_limit > 0)) {
    throw InputError(fmt::format("time limit is {}, but must be above 0", options.time_limit));
  }
}

void watch(const std::future<void>& worker, const RunOptions& options, RunControl& control) {
  const auto start = std::chrono::steady_clock::now();
  double elapsed = 0;
  while (!control.stopped()) {
    const Seconds pause(std::min(kWatchInterval, options.time_limit - elapsed));
    if (worker.wait_for(pause) == std::future_status::ready) return;
    elapsed = Seconds(std::chrono::steady_clock::now() - start).count();
    if (elapsed >= options.time_limit) {
      control.stop(StopReason::time_limit);
    } else if (options.on_progress && !options.on_progress(control.progress(elapsed))) {
      control.stop(StopReason::interrupted);
    }
  }
}

}  // namespace

void RunControl::begin_stage(const char* name, std::uint64_t steps) {
  done_ = 0;
  steps_ = std::max<std::uint64_t>(steps, 1);
  stage_ = name;
}

Progress RunControl::progress(double seconds) const {
  const double fraction = static_cast<double>(done_) / static_cast<double>(steps_);
  return {.stage = stage_.load(), .fraction = std::min(fraction, 1.0), .seconds = seconds};
}

void run_controlled(const RunOptions& options, const std::function<void(RunControl&)>& work) {
  validate(options);
  RunControl control;
  control.executor = options.executor;
  const auto run = [&] { with_threads(options.threads, [&] { work(control); }); };
  if (!options.on_progress && std::isinf(options.time_limit)) {
    run();
    return;
  }
  // The callback stays on the caller's thread because Python sees Ctrl-C only there.
  auto worker = std::async(std::launch::async, run);
  try {
    watch(worker, options, control);
  } catch (...) {
    control.stop(StopReason::interrupted);
    worker.wait();
    throw;
  }
  worker.get();
}

}  // namespace coterie
