#include "cli/groups_options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <vector>

#include "cli/numbers.hpp"
#include "coterie/io/prior_file.hpp"

namespace coterie::cli {
namespace {

/// No clique is larger: its pairs would pass the limit on rows.
constexpr int kLargestSize = 50'000;

std::vector<int> parse_sizes(std::string_view text) {
  std::vector<int> sizes;
  for (std::size_t begin = 0; begin <= text.size();) {
    const std::size_t end = std::min(text.find(',', begin), text.size());
    const auto [first, last] = parse_range<int>("--sizes", text.substr(begin, end - begin));
    sizes.push_back(first);
    for (int size = std::max(first, 0); size < std::min(last, kLargestSize);) {
      sizes.push_back(++size);
    }
    begin = end + 1;
  }
  return sizes;
}

}  // namespace

void add_column_options(Command& command, std::vector<int>& sizes, bool& all_subsets,
                        bool& signed_weights) {
  command.section("The paper's literal programs");
  command.parsed_option(
      "--sizes", "SIZES", [&sizes](const std::string& text) { sizes = parse_sizes(text); },
      "The sizes that groups may have, such as 5, 3..5 or 2,4. Default: all");
  command.flag("--all-subsets", all_subsets, "Let groups span pairs that were never seen");
  command.flag("--signed", signed_weights, "Let weights be negative");
}

void add_groups_options(Command& command, GroupsOptions& options, std::string& prior_path) {
  add_column_options(command, options.sizes, options.all_subsets, options.signed_weights);
  command.flag("--stagewise", options.stagewise,
               "Solve for one of the sizes at a time, smallest first");
  command.flag("--largest-first", options.largest_first,
               "With --stagewise, start from the largest size");

  command.section("Model");
  command.choice(
      "--method", options.method,
      {{"auto", Method::automatic}, {"pursuit", Method::pursuit}, {"matching", Method::matching}},
      "auto, the default: pursuit where the counts determine the groups, else the most probable; "
      "pursuit: the cheapest groups that give the counts; matching: greedily, with no proof");
  command.option("--min-confidence", "P", options.min_confidence,
                 "Leave out groups that are less likely than this to be true");
  command.parsed_option(
      "--prior", "FILE",
      [&options, &prior_path](const std::string& path) {
        prior_path = path;
        options.prior = io::read_prior(io::read_source(path));
      },
      "What groups look like in this kind of data, from \"coterie learn\"");
  command.option("--gap", "G", options.gap,
                 fmt::format("Leave a hard piece within this share of its lower bound. Default: {}",
                             options.gap));
  command.option("--effort", "X", options.effort,
                 "Give hard pieces this many times the usual work. Default: 1");
  command.flag("--missing", options.missing, "Tolerate lost and spurious pairs");
  command.flag("--partition", options.partition,
               "Read a pair without a weight as seen exactly once, not at least once");
  command.flag("--raw", options.raw,
               "With noise, give the program's optimum rather than prune and refit it");
}

void add_noise_option(Command& command, GroupsOptions& options) {
  const auto parse = [&options](const std::string& text) {
    options.auto_noise = text == "auto";
    if (!options.auto_noise) options.noise = parse_number<double>("--noise", text);
  };
  command.parsed_option("--noise", "DELTA", parse,
                        "Each count may be off by this much; auto estimates it");
}

}  // namespace coterie::cli
