#pragma once

#include <cstdint>

#include "core/run_control.hpp"

namespace coterie::groups {

/// Effort, in steps of an inner loop: about a nanosecond each, but the same on every machine.
using Work = std::int64_t;

/// How much work is left. Budgets of work, unlike limits on time, keep answers reproducible.
class Budget {
 public:
  Budget(Work limit, const RunControl& control) : limit_(limit), control_(&control) {}

  void spend(Work work) { spent_ += work; }
  void give_up() { limit_ = spent_; }
  [[nodiscard]] Work spent() const { return spent_; }
  [[nodiscard]] Work left() const { return stopped() ? 0 : limit_ - spent_; }
  [[nodiscard]] bool exhausted() const { return left() <= 0; }
  [[nodiscard]] bool stopped() const { return control_->stopped(); }
  /// A separate budget for the same run.
  [[nodiscard]] Budget another(Work limit) const { return {limit, *control_}; }

 private:
  Work limit_;
  Work spent_ = 0;
  const RunControl* control_;
};

}  // namespace coterie::groups
