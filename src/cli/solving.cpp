#include "cli/solving.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdio>

namespace coterie::cli {
namespace {

std::atomic<bool> interrupted = false;

/// Catches the first Ctrl-C and keeps a line of progress, for as long as it lives.
class Watcher {
 public:
  Watcher() {
    struct sigaction action{};
    action.sa_handler = [](int) { interrupted = true; };
    action.sa_flags = SA_RESETHAND | SA_RESTART;
    sigaction(SIGINT, &action, &previous_);
  }
  Watcher(const Watcher&) = delete;
  Watcher& operator=(const Watcher&) = delete;
  ~Watcher() {
    sigaction(SIGINT, &previous_, nullptr);
    if (drawn_) std::fputs("\r\x1b[K", stderr);
  }

  void draw(const Progress& progress) {
    constexpr double kQuietSeconds = 0.3;
    constexpr int kBarWidth = 20;
    if (!terminal_ || progress.seconds < kQuietSeconds) return;
    const std::string bar(static_cast<std::size_t>(progress.fraction * kBarWidth), '#');
    fmt::print(stderr, "\r[{:<{}}] {:3.0f}%  {:.1f} s  {}\x1b[K", bar, kBarWidth,
               100 * progress.fraction, progress.seconds, progress.stage);
    drawn_ = true;
  }

 private:
  struct sigaction previous_{};
  bool terminal_ = isatty(STDERR_FILENO) != 0;
  bool drawn_ = false;
};

}  // namespace

void add_run_options(Command& command, RunOptions& options) {
  command.section("Running");
  command.option("--time-limit", "SECONDS", options.time_limit,
                 "Then return the best answer so far, as Ctrl-C does");
  command.option("--seed", "N", options.seed, "The same seed gives the same answer. Default: 0");
}

void run_watched(RunOptions options, const std::function<void(const RunOptions&)>& solve) {
  Watcher watcher;
  options.on_progress = [&](const Progress& progress) {
    watcher.draw(progress);
    return !interrupted;
  };
  solve(options);
}

}  // namespace coterie::cli
