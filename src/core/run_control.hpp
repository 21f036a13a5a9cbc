#pragma once

#include <atomic>
#include <cstdint>
#include <functional>

#include "coterie/run.hpp"

namespace coterie {

enum class StopReason : std::uint8_t { none, time_limit, interrupted };

/// A solver's side of RunOptions: where it reports progress and learns that it should stop.
/// Every member is thread-safe and cheap enough for an inner loop.
class RunControl {
 public:
  std::function<void(const Tasks&)> executor;  ///< Set before the run starts, if at all.

  [[nodiscard]] bool stopped() const { return reason() != StopReason::none; }
  [[nodiscard]] StopReason reason() const { return reason_.load(std::memory_order_relaxed); }
  void stop(StopReason reason) { reason_ = reason; }

  /// Starts a stage of `steps` steps. `name` must be a string literal.
  void begin_stage(const char* name, std::uint64_t steps);
  void advance(std::uint64_t steps = 1) { done_.fetch_add(steps, std::memory_order_relaxed); }
  [[nodiscard]] Progress progress(double seconds) const;

 private:
  std::atomic<StopReason> reason_ = StopReason::none;
  std::atomic<const char*> stage_ = "starting";
  std::atomic<std::uint64_t> steps_ = 1;
  std::atomic<std::uint64_t> done_ = 0;
};

/// Checks the options and runs `work` with its parallel loops on `options.threads` threads, while
/// the calling thread watches the clock and serves the progress callback.
void run_controlled(const RunOptions& options, const std::function<void(RunControl&)>& work);

}  // namespace coterie
