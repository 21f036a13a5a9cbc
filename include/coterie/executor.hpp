#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

// How a run spreads over other processes or machines. RunOptions::executor moves bytes between
// these two classes, and need know nothing of what they mean.

namespace coterie {

/// Independent tasks that a solver offers. Those that are not finished when the executor returns
/// are done by the solver itself, so it may return at any time.
struct Tasks {
  std::size_t count = 0;
  /// What a Worker needs before any task. It may be large, and is made anew by each call.
  std::function<std::string()> shared;
  /// Equal for tasks whose shared data is equal, which then need not be sent again.
  std::uint64_t key = 0;
  std::function<std::string(std::size_t index)> task;
  /// Takes what Worker::run gave for the task.
  std::function<void(std::size_t index, std::string_view result)> finish;
  /// Whether the run was stopped, so that the executor should return.
  std::function<bool()> stopped;
};

/// Runs tasks, from any number of threads at once. It trusts its input to come from Tasks.
class Worker {
 public:
  /// Throws InputError if the data comes from another version of Coterie.
  explicit Worker(std::string_view shared);

  /// `threads` is as in RunOptions.
  [[nodiscard]] std::string run(std::string_view task, int threads = 1) const;

 private:
  struct State;
  std::shared_ptr<const State> state_;
};

}  // namespace coterie
