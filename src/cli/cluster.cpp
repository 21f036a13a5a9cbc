#include "coterie/cluster.hpp"

#include <memory>

#include "cli/input_options.hpp"
#include "cli/numbers.hpp"
#include "cli/output.hpp"
#include "cli/solving.hpp"
#include "cli/subcommands.hpp"
#include "coterie/io/labels.hpp"
#include "coterie/io/read_points.hpp"
#include "coterie/report.hpp"

namespace coterie::cli {
namespace {

struct ClusterArguments {
  std::string path;
  std::string affinity;
  io::ReadPointsOptions read;
  ClusterOptions model;
  RunOptions run;
  Output output;
  Report report;
};

void run_cluster(const ClusterArguments& arguments) {
  const Output& output = arguments.output;
  output.check({arguments.path});
  if (!arguments.affinity.empty()) output.check_extra(arguments.affinity, {arguments.path});
  arguments.report.check(output, arguments.path);
  const io::PointsFile file = io::read_points(io::read_source(arguments.path), arguments.read);
  for (const std::string& note : file.notes) tell(note);

  ClusterResult result;
  run_watched(arguments.run, [&](const RunOptions& run) {
    result = find_clusters(file.points(), arguments.model, run);
  });
  output.write(io::format_clusters(result, file.names, output.format()));
  if (!arguments.affinity.empty()) {
    io::write_file(arguments.affinity, io::format_affinity(result, file.names));
  }
  arguments.report.write(arguments.path,
                         [&](auto title) { return report_clusters(result, file.names, title); });
  tell(summarise(result));
}

/// A number that stays empty unless it is given.
template <class Value>
void add_optional(Command& command, const std::string& names, const std::string& placeholder,
                  std::optional<Value>& value, const std::string& help) {
  const auto parse = [&value, names](const std::string& text) {
    value = parse_number<Value>(names, text);
  };
  command.parsed_option(names, placeholder, parse, help);
}

void add_model_options(Command& command, ClusterOptions& options) {
  command.option("-k,--clusters", "K", options.clusters, "How many clusters. Default: estimated");
  command.option("--max-clusters", "K", options.max_clusters,
                 "The most that the estimate considers. Default: 100");
  command.section("Model (the default needs none of these)");
  command.choice(
      "--model", options.model,
      {{"auto", Model::automatic}, {"additive", Model::additive}, {"linear", Model::linear}},
      "additive is SASC as published; linear is SSC or, with --ridge, EnSC");
  command.choice(
      "--basis", options.basis,
      {{"polynomial", Basis::polynomial}, {"spline", Basis::spline}, {"cosine", Basis::cosine}},
      "The additive model's functions. Default: polynomial");
  add_optional(command, "-q,--basis-size", "Q", options.basis_size,
               "How many of them, 1 to 8. Default: 3");
  add_optional(command, "--lambda", "L", options.lambda, "One penalty for all points, below 1");
  add_optional(command, "--lambda-fraction", "F", options.lambda_fraction,
               "The penalty, over the least that would leave the point unexplained. Default: 0.1");
  add_optional(command, "--ridge", "R", options.ridge,
               "The ridge term's weight, over lambda. Default: 0");
  command.option("--gap", "G", options.gap,
                 "Each regression's relative duality gap. Default: 0.01");
  command.option("--landmarks", "N", options.landmarks,
                 "With more points than this, regress on a sample. Default: 12000");
}

void add_read_points_options(Command& command, io::ReadPointsOptions& options) {
  command.section("Input (needed only where the file leaves it open)");
  command.flag("--transpose", options.transpose, "The file holds a point in each column");
  command.option("--variable", "NAME", options.variable, "Which matrix of a MATLAB file");
  command.choice("--names", options.names, {{"yes", true}, {"no", false}},
                 "Whether the first column names the rows");
  add_header_option(command, options.header);
  add_delimiter_option(command, options.delimiter);
  add_decimal_option(command, options.decimal);
}

}  // namespace

void add_cluster(Command& program) {
  using enum io::Format;
  const auto arguments = std::make_shared<ClusterArguments>();
  Command command =
      program.subcommand("cluster", "Cluster points that lie near subspaces, even distorted ones");
  command.argument("FILE", arguments->path,
                   "A point a row, as CSV, .npy or .mat; - for standard input");
  add_model_options(command, arguments->model);
  add_read_points_options(command, arguments->read);
  arguments->output.add_options(command, {table, csv, json});
  command.option("--affinity", "FILE", arguments->affinity,
                 "Also write the affinity graph, as an edge list");
  arguments->report.add_option(command);
  add_run_options(command, arguments->run);
  command.footer("Example:\n  coterie cluster faces.npy -k 38 -o labels.csv");
  command.on_run(arguments->run.threads, [arguments] { run_cluster(*arguments); });
}

}  // namespace coterie::cli
