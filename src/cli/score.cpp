#include "coterie/score.hpp"

#include <fmt/format.h>

#include <memory>
#include <vector>

#include "cli/input_options.hpp"
#include "cli/output.hpp"
#include "cli/subcommands.hpp"
#include "coterie/error.hpp"
#include "coterie/io/labels.hpp"
#include "coterie/io/read_groups.hpp"

namespace coterie::cli {
namespace {

struct ScoreArguments {
  std::string found;
  std::string truth;
  std::optional<char> delimiter;
  bool labels = false;
  int threads = 0;
  Output output;
};

struct Figure {
  std::string_view name;
  double value = 0;
  bool is_count = false;
};

Figure count(std::string_view name, std::size_t value) {
  return {.name = name, .value = static_cast<double>(value), .is_count = true};
}

std::vector<Figure> figures_of(const LabelsScore& score) {
  return {{"accuracy", score.accuracy}, {"nmi", score.nmi},         {"ari", score.ari},
          count("found", score.found),  count("true", score.truth), count("points", score.points)};
}

std::vector<Figure> figures_of(const GroupsScore& score) {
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

std::vector<Figure> compare(const ScoreArguments& arguments) {
  const io::Source found = io::read_source(arguments.found);
  const io::Source truth = io::read_source(arguments.truth);
  const auto delimiter = arguments.delimiter;
  if (arguments.labels || io::holds_labels(found, delimiter) ||
      io::holds_labels(truth, delimiter)) {
    const io::LabelsFile ours = io::read_labels(found, delimiter);
    return figures_of(
        score_labels(ours.labels, io::align_labels(io::read_labels(truth, delimiter), ours)));
  }
  const GroupList ours = io::read_groups(found, delimiter);
  return figures_of(score_groups(ours, io::read_groups(truth, delimiter)));
}

void run_score(const ScoreArguments& arguments) {
  if (arguments.found == "-" && arguments.truth == "-") {
    throw InputError("only one of the two files can be standard input");
  }
  const Output& output = arguments.output;
  output.check({arguments.found, arguments.truth});
  output.write(format_figures(compare(arguments), output.format()));
}

}  // namespace

void add_score(Command& program) {
  using enum io::Format;
  const auto arguments = std::make_shared<ScoreArguments>();
  Command command = program.subcommand("score", "Compare what was found with the truth");
  command.argument("FOUND", arguments->found,
                   "A result, one group or label a line, or HIF; - for standard input");
  command.argument("TRUE", arguments->truth, "The truth, in any of those forms");
  command.flag("--labels", arguments->labels,
               "Compare points' labels, where the files leave it open");
  add_delimiter_option(command, arguments->delimiter);
  arguments->output.add_options(command, {table, csv, json});
  command.footer(
      "Jaccard, precision and recall count the distinct groups of two or more that match exactly.\n"
      "Multi-Jaccard also compares their weights, rounded to whole numbers.\n"
      "For labels: accuracy under the best matching, NMI and the adjusted Rand index.");
  command.on_run(arguments->threads, [arguments] { run_score(*arguments); });
}

}  // namespace coterie::cli
