#include "cli/input_options.hpp"

#include <map>
#include <sstream>
#include <string>

#include "coterie/error.hpp"

namespace coterie::cli {

void add_delimiter_option(Command& command, std::optional<char>& delimiter) {
  const auto parse = [&delimiter](const std::string& text) {
    const std::map<std::string, char> words = {
        {"tab", '\t'}, {"\\t", '\t'}, {"space", ' '}, {"comma", ','}, {"semicolon", ';'}};
    if (text.size() != 1 && !words.contains(text)) {
      throw InputError("--delimiter must be one character, or tab, space, comma or semicolon");
    }
    delimiter = text.size() == 1 ? text[0] : words.at(text);
  };
  command.parsed_option("--delimiter", "CHAR", parse,
                        "What parts the fields: a character, tab or space");
}

void add_decimal_option(Command& command, std::optional<char>& decimal) {
  command.choice("--decimal", decimal, {{"point", '.'}, {"comma", ','}}, "The decimal mark");
}

void add_header_option(Command& command, std::optional<bool>& header) {
  command.choice("--header", header, {{"yes", true}, {"no", false}},
                 "Whether the first row names the columns");
}

void add_read_counts_options(Command& command, io::ReadCountsOptions& options) {
  using io::Merge;
  using enum io::CountsFormat;
  const auto split_columns = [&options](const std::string& text) {
    std::istringstream list(text);
    for (std::string name; std::getline(list, name, ',');) options.columns.push_back(name);
  };
  command.section("Input (needed only where the file leaves it open)");
  command.option("--order", "J", options.order, "Members in each counted subset. Default: 2");
  command.parsed_option("--columns", "A,B", split_columns,
                        "The members' columns, by name or by number from 1");
  command.option("--weight", "NAME", options.weight, "The weight's column or attribute, or none");
  command.choice("--merge", options.merge,
                 {{"sum", Merge::sum}, {"max", Merge::max}, {"mean", Merge::mean}},
                 "Combine the rows of a pair that is given more than once");
  command.choice("--input-format", options.format,
                 {{"edges", edges},
                  {"matrix", matrix},
                  {"mtx", mtx},
                  {"mat", mat},
                  {"gml", gml},
                  {"graphml", graphml},
                  {"pajek", pajek},
                  {"sif", sif},
                  {"hif", hif},
                  {"preflib", preflib}},
                 "Default: by content");
  command.option("--variable", "NAME", options.variable, "Which matrix of a MATLAB file");
  add_delimiter_option(command, options.delimiter);
  add_decimal_option(command, options.decimal);
  add_header_option(command, options.header);
}

}  // namespace coterie::cli
