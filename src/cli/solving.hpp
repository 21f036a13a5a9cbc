#pragma once

#include <functional>

#include "cli/command.hpp"
#include "coterie/run.hpp"

namespace coterie::cli {

/// Adds --time-limit and --seed.
void add_run_options(Command& command, RunOptions& options);

/// Calls `solve` with options that draw progress, if standard error is a terminal, and that stop
/// the solver at Ctrl-C. A second Ctrl-C ends the program.
void run_watched(RunOptions options, const std::function<void(const RunOptions&)>& solve);

}  // namespace coterie::cli
