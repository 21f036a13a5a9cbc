#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <string_view>

namespace coterie {

struct Tasks;

struct Progress {
  std::string_view stage;  ///< What the solver is doing, in a few words.
  double fraction = 0;     ///< Share of this stage that is done, in [0, 1].
  double seconds = 0;      ///< Time since the run began.
};

/// What every solver accepts. Unless a run is stopped early, its answer depends on the input, the
/// solver's options and the seed alone.
struct RunOptions {
  int threads = 0;  ///< 0 uses every core.
  /// Seconds after which the best answer so far is returned.
  double time_limit = std::numeric_limits<double>::infinity();
  std::uint64_t seed = 0;
  /// Called on the caller's thread, about twenty times a second. Return false to stop and get the
  /// best answer so far. An exception stops the run too, and reaches the caller.
  std::function<bool(const Progress&)> on_progress = nullptr;
  /// Does some of the work elsewhere, with the same answer; see coterie/executor.hpp. It is called
  /// on the solver's threads, perhaps on several at once.
  std::function<void(const Tasks&)> executor = nullptr;
};

}  // namespace coterie
