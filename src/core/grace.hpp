#pragma once

#include <atomic>
#include <chrono>

#include "core/run_control.hpp"

namespace coterie {

/// Lets a step go on briefly after a stop, where breaking off at once would leave no answer.
class Grace {
 public:
  Grace(const RunControl& control, std::chrono::milliseconds length)
      : control_(control), length_(length) {}

  /// Whether the run has stopped, and the grace has passed since that was first noticed here.
  [[nodiscard]] bool over() const {
    if (!control_.stopped()) return false;
    const auto now = Clock::now();
    auto unset = Clock::time_point::max();
    end_.compare_exchange_strong(unset, now + length_);
    return now >= end_.load();
  }

 private:
  using Clock = std::chrono::steady_clock;

  const RunControl& control_;
  std::chrono::milliseconds length_;
  mutable std::atomic<Clock::time_point> end_ = Clock::time_point::max();
};

}  // namespace coterie
