#include "coterie/groups.hpp"

#include <memory>

#include "cli/groups_options.hpp"
#include "cli/input_options.hpp"
#include "cli/output.hpp"
#include "cli/solving.hpp"
#include "cli/subcommands.hpp"
#include "coterie/io/read_counts.hpp"
#include "coterie/io/write.hpp"

namespace coterie::cli {
namespace {

struct GroupsArguments {
  std::string path;
  io::ReadCountsOptions read;
  GroupsOptions model;
  RunOptions run;
  Output output;
};

void run_groups(const GroupsArguments& arguments) {
  const Output& output = arguments.output;
  output.check({arguments.path});
  const io::CountsFile file = io::read_counts(io::read_source(arguments.path), arguments.read);
  for (const std::string& note : file.notes) tell(note);

  GroupsResult result;
  run_watched(arguments.run, [&](const RunOptions& run) {
    result = find_groups(file.counts, arguments.model, run);
  });
  output.write(io::format_groups(result, file.counts.labels, output.format()));
  tell(summarise(result));
  if (output.format() == io::Format::csv && !result.unexplained.empty()) {
    tell("CSV holds the groups alone; the other formats also list what is unexplained.");
  }
}

}  // namespace

void add_groups(Command& program) {
  using enum io::Format;
  const auto arguments = std::make_shared<GroupsArguments>();
  Command command = program.subcommand(
      "groups", "Recover overlapping groups from how often pairs were seen together");
  command.argument("FILE", arguments->path,
                   "The counts, such as rows of \"a b 2\"; - for standard input");
  add_groups_options(command, arguments->model);
  add_noise_option(command, arguments->model);
  add_read_counts_options(command, arguments->read);
  arguments->output.add_options(command, {table, csv, json, hif});
  add_run_options(command, arguments->run);
  command.footer("Example:\n  coterie groups coauthors.csv -o papers.json");
  command.on_run([arguments] { run_groups(*arguments); });
}

}  // namespace coterie::cli
