#include <fmt/format.h>

#include <memory>
#include <vector>

#include "cli/counts_job.hpp"
#include "cli/numbers.hpp"
#include "cli/subcommands.hpp"
#include "coterie/io/write.hpp"

namespace coterie::cli {
namespace {

constexpr int kMostSteps = 1000;

struct PathArguments {
  CountsJob job;
  std::string range;
  int steps = 10;
};

/// From the most noise down, where the program starts simplest.
std::vector<double> noise_levels(const PathArguments& arguments) {
  if (arguments.range.empty()) throw InputError("path needs a range, such as --noise 0..2");
  if (arguments.steps < 1 || arguments.steps > kMostSteps) {
    throw InputError(
        fmt::format("--steps is {}, but must be from 1 to {}", arguments.steps, kMostSteps));
  }
  const auto [least, most] = parse_range<double>("--noise", arguments.range);
  std::vector<double> levels;
  for (int step = least < most ? arguments.steps : 0; step >= 0; --step) {
    levels.push_back(least + ((most - least) * step / arguments.steps));
  }
  return levels;
}

void run_path(const PathArguments& arguments) {
  const std::vector<double> levels = noise_levels(arguments);
  const CountsJob& job = arguments.job;
  const Counts counts = job.read_counts();
  std::vector<GroupsResult> path;
  run_watched(job.run,
              [&](const RunOptions& run) { path = noise_path(counts, levels, job.model, run); });
  job.output.write(io::format_noise_path(path, counts.labels, job.output.format()));
  exit_at_once();
}

}  // namespace

void add_path(Command& program) {
  using enum io::Format;
  const auto arguments = std::make_shared<PathArguments>();
  Command command = program.subcommand("path", "Follow the groups as the allowed noise falls");
  arguments->job.add_model_options(command);
  command.option("--noise", "LEAST..MOST", arguments->range, "The range of noise levels");
  command.option("--steps", "N", arguments->steps, "Equal steps through the range. Default: 10");
  arguments->job.add_other_options(command, {table, csv, json});
  command.footer("Example:\n  coterie path counts.csv --noise 0..5 -o path.csv");
  command.on_run(arguments->job.run.threads, [arguments] { run_path(*arguments); });
}

}  // namespace coterie::cli
