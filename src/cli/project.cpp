#include <memory>

#include "cli/input_options.hpp"
#include "cli/output.hpp"
#include "cli/subcommands.hpp"
#include "coterie/counts.hpp"
#include "coterie/io/read_groups.hpp"
#include "coterie/io/write.hpp"

namespace coterie::cli {
namespace {

struct ProjectArguments {
  std::string path;
  int order = 2;
  std::optional<char> delimiter;
  int threads = 0;
  Output output;
};

void run_project(const ProjectArguments& arguments) {
  const Output& output = arguments.output;
  output.check({arguments.path});
  const GroupList list = io::read_groups(io::read_source(arguments.path), arguments.delimiter);
  const Counts counts = project(list, arguments.order);
  output.write(io::format_counts(counts, output.format()));
  if (counts.rows() == 0) tell("No group is large enough to give a count.");
}

}  // namespace

void add_project(Command& program) {
  const auto arguments = std::make_shared<ProjectArguments>();
  Command command = program.subcommand("project", "Count how often each pair shares a group");
  command.argument("GROUPS", arguments->path,
                   "One group a line, a result, or HIF; - for standard input");
  command.option("--order", "J", arguments->order, "Count subsets of J members. Default: 2");
  add_delimiter_option(command, arguments->delimiter);
  arguments->output.add_options(command, {io::Format::table, io::Format::csv});
  command.footer(
      "Example, to measure recovery:\n"
      "  coterie project true.txt -o counts.tsv\n"
      "  coterie groups counts.tsv -o found.txt\n"
      "  coterie score found.txt true.txt");
  command.on_run(arguments->threads, [arguments] { run_project(*arguments); });
}

}  // namespace coterie::cli
