#include <fmt/format.h>

#include <memory>
#include <utility>
#include <vector>

#include "cli/groups_options.hpp"
#include "cli/input_options.hpp"
#include "cli/numbers.hpp"
#include "cli/output.hpp"
#include "cli/solving.hpp"
#include "cli/subcommands.hpp"
#include "coterie/io/read_counts.hpp"
#include "coterie/io/write.hpp"

namespace coterie::cli {
namespace {

constexpr int kMostSteps = 1000;

struct PathArguments {
  std::string path;
  std::string range;
  int steps = 10;
  io::ReadCountsOptions read;
  GroupsOptions model;
  RunOptions run;
  Output output;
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
  arguments.output.check({arguments.path});
  const io::CountsFile file = io::read_counts(io::read_source(arguments.path), arguments.read);
  for (const std::string& note : file.notes) tell(note);
  std::vector<GroupsResult> path;
  run_watched(arguments.run, [&](const RunOptions& run) {
    path = noise_path(file.counts, levels, arguments.model, run);
  });
  arguments.output.write(
      io::format_noise_path(path, file.counts.labels, arguments.output.format()));
}

}  // namespace

void add_path(Command& program) {
  using enum io::Format;
  const auto arguments = std::make_shared<PathArguments>();
  Command command = program.subcommand("path", "Follow the groups as the allowed noise falls");
  command.argument("FILE", arguments->path, "The counts, as for groups");
  add_groups_options(command, arguments->model);
  command.option("--noise", "LEAST..MOST", arguments->range, "The range of noise levels");
  command.option("--steps", "N", arguments->steps, "Equal steps through the range. Default: 10");
  add_read_counts_options(command, arguments->read);
  arguments->output.add_options(command, {table, csv, json});
  add_run_options(command, arguments->run);
  command.footer("Example:\n  coterie path counts.csv --noise 0..5 -o path.csv");
  command.on_run([arguments] { run_path(*arguments); });
}

}  // namespace coterie::cli
