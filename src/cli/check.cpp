#include "coterie/check.hpp"

#include <memory>

#include "cli/groups_options.hpp"
#include "cli/input_options.hpp"
#include "cli/output.hpp"
#include "cli/solving.hpp"
#include "cli/subcommands.hpp"
#include "coterie/io/read_groups.hpp"
#include "coterie/io/write.hpp"

namespace coterie::cli {
namespace {

struct CheckArguments {
  std::string path;
  std::optional<char> delimiter;
  CheckOptions options;
  RunOptions run;
  Output output;
};

void run_check(const CheckArguments& arguments) {
  arguments.output.check({arguments.path});
  const GroupList list = io::read_groups(io::read_source(arguments.path), arguments.delimiter);
  CheckResult result;
  run_watched(arguments.run,
              [&](const RunOptions& run) { result = check_groups(list, arguments.options, run); });
  arguments.output.write(io::format_check(result, list.labels, arguments.output.format()));
}

}  // namespace

void add_check(Command& program) {
  const auto arguments = std::make_shared<CheckArguments>();
  CheckOptions& options = arguments->options;
  Command command = program.subcommand(
      "check", "Tell whether groups can be recovered from their counts, and with what error");
  command.argument("GROUPS", arguments->path,
                   "One group a line, a result, or HIF; - for standard input");
  command.option("--order", "J", options.order, "Counts are on subsets of J members. Default: 2");
  add_delimiter_option(command, arguments->delimiter);
  add_column_options(command, options.sizes, options.all_subsets, options.signed_weights);
  arguments->output.add_options(command, {io::Format::table, io::Format::json});
  add_run_options(command, arguments->run);
  command.footer("Example:\n  coterie check teams.txt --sizes 5");
  command.on_run(arguments->run.threads, [arguments] { run_check(*arguments); });
}

}  // namespace coterie::cli
