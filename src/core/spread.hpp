#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "core/run_control.hpp"
#include "coterie/executor.hpp"

namespace coterie {

/// There are at most this many tasks at a time, since schedulers spend time on each.
inline constexpr std::size_t kMostTasks = 2048;

/// Turns a task into its result, from any thread.
using TaskRunner = std::function<std::string(std::string_view task, RunControl& control)>;

/// A kind of task, as a worker sees it.
struct TaskKind {
  std::string_view name;
  TaskRunner (*open)(std::string_view shared);

  /// What the shared data opens with: the kind, and the program that can read it.
  [[nodiscard]] std::string heading() const;
};

/// Offers the tasks to the run's executor, and does here whatever that leaves. `steps` holds each
/// task's share of the progress. The `count` and `stopped` of the tasks are filled in.
void spread(const TaskKind& kind, const Tasks& tasks, std::span<const std::uint64_t> steps,
            RunControl& control);

}  // namespace coterie
