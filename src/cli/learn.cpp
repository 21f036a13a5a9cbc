#include <fmt/format.h>

#include <memory>

#include "cli/input_options.hpp"
#include "cli/output.hpp"
#include "cli/solving.hpp"
#include "cli/subcommands.hpp"
#include "coterie/io/prior_file.hpp"
#include "coterie/io/read_groups.hpp"

namespace coterie::cli {
namespace {

struct LearnArguments {
  std::vector<std::string> paths;
  std::optional<char> delimiter;
  LearnOptions learn;
  RunOptions run;
  Output output;
};

void run_learn(const LearnArguments& arguments) {
  std::vector<GroupList> examples;
  std::size_t groups = 0;
  for (const std::string& path : arguments.paths) {
    arguments.output.check({path});
    examples.push_back(io::read_groups(io::read_source(path), arguments.delimiter));
    groups += examples.back().groups.size();
  }
  Prior prior;
  run_watched(arguments.run,
              [&](const RunOptions& run) { prior = learn_prior(examples, arguments.learn, run); });
  arguments.output.write(io::format_prior(prior));
  tell(fmt::format("Fitted a prior to {} distinct group{}. Give it to \"coterie groups --prior\".",
                   groups, groups == 1 ? "" : "s"));
}

}  // namespace

void add_learn(Command& program) {
  const auto arguments = std::make_shared<LearnArguments>();
  Command command = program.subcommand("learn", "Fit a prior to example groups, for --prior");
  command.arguments("GROUPS", arguments->paths,
                    "The true groups of a network like yours, one a line; a file for each network");
  command.flag("--from-scratch", arguments->learn.from_scratch,
               "Ignore the built-in prior. This needs many varied examples");
  add_delimiter_option(command, arguments->delimiter);
  arguments->output.add_options(command, {io::Format::json});
  add_run_options(command, arguments->run);
  command.footer(
      "Example:\n"
      "  coterie learn last-year.txt -o mail.prior\n"
      "  coterie groups this-year.csv --prior mail.prior");
  command.on_run(arguments->run.threads, [arguments] { run_learn(*arguments); });
}

}  // namespace coterie::cli
