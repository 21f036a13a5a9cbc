#include "coterie/score.hpp"

#include <fmt/format.h>

#include <memory>
#include <vector>

#include "cli/input_options.hpp"
#include "cli/output.hpp"
#include "cli/subcommands.hpp"
#include "coterie/error.hpp"
#include "coterie/io/read_groups.hpp"

namespace coterie::cli {
namespace {

struct ScoreArguments {
  std::string found;
  std::string truth;
  std::optional<char> delimiter;
  Output output;
};

struct Figure {
  std::string_view name;
  double value = 0;
  bool is_count = false;
};

std::vector<Figure> figures_of(const GroupsScore& score) {
  const auto count = [](std::string_view name, std::size_t value) {
    return Figure{.name = name, .value = static_cast<double>(value), .is_count = true};
  };
  return {{"jaccard", score.jaccard},     {"multi_jaccard", score.multi_jaccard},
          {"precision", score.precision}, {"recall", score.recall},
          count("found", score.found),    count("true", score.truth),
          count("shared", score.shared)};
}

std::string format_figures(const std::vector<Figure>& figures, io::Format format) {
  std::string out;
  for (const auto& [name, value, is_count] : figures) {
    if (format == io::Format::json) {
      out += fmt::format(",\n  \"{}\": {}", name, value);
    } else if (format == io::Format::csv) {
      out += fmt::format("{},{}\n", name, value);
    } else {
      out += fmt::format("{:<15}{:.{}f}\n", name, value, is_count ? 0 : 4);
    }
  }
  if (format == io::Format::csv) return "measure,value\n" + out;
  if (format != io::Format::json) return out;
  return fmt::format("{{\n  \"format\": \"coterie-score\",\n  \"version\": {}{}\n}}\n",
                     io::kResultVersion, out);
}

void run_score(const ScoreArguments& arguments) {
  if (arguments.found == "-" && arguments.truth == "-") {
    throw InputError("only one of the two files can be standard input");
  }
  const Output& output = arguments.output;
  output.check({arguments.found, arguments.truth});
  const GroupList found = io::read_groups(io::read_source(arguments.found), arguments.delimiter);
  const GroupList truth = io::read_groups(io::read_source(arguments.truth), arguments.delimiter);
  output.write(format_figures(figures_of(score_groups(found, truth)), output.format()));
}

}  // namespace

void add_score(Command& program) {
  using enum io::Format;
  const auto arguments = std::make_shared<ScoreArguments>();
  Command command = program.subcommand("score", "Compare what was found with the truth");
  command.argument("FOUND", arguments->found,
                   "A result, one group a line, or HIF; - for standard input");
  command.argument("TRUE", arguments->truth, "The true groups, in any of those forms");
  add_delimiter_option(command, arguments->delimiter);
  arguments->output.add_options(command, {table, csv, json});
  command.footer(
      "Jaccard, precision and recall count the distinct groups of two or more that match exactly.\n"
      "Multi-Jaccard also compares their weights, rounded to whole numbers.");
  command.on_run([arguments] { run_score(*arguments); });
}

}  // namespace coterie::cli
