#pragma once

#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/command.hpp"
#include "coterie/io/format.hpp"

namespace coterie::cli {

/// Where a subcommand's result goes: -o and --format.
class Output {
 public:
  void add_options(Command& command, std::initializer_list<io::Format> formats);

  /// Throws InputError if the result could not be written, or would replace one of the inputs.
  void check(std::initializer_list<std::string> inputs) const;
  /// The same for a further file, which must also not be that of another output.
  void check_extra(const std::string& path, std::initializer_list<std::string> inputs) const;
  [[nodiscard]] io::Format format() const { return format_.value_or(io::format_for(path_)); }
  void write(std::string_view content) const;

 private:
  std::string path_ = "-";
  std::optional<io::Format> format_;
  std::vector<io::Format> formats_;
  mutable std::vector<std::string> extras_;  ///< The further files that have been checked.
};

/// Where the page of a result goes, if one is wanted: --report.
class Report {
 public:
  void add_option(Command& command);

  void check(const Output& output, const std::string& input) const;
  /// Writes what `make_page` gives for a title, which is the input's name.
  void write(const std::string& input,
             const std::function<std::string(std::string_view)>& make_page) const;

 private:
  std::optional<std::string> path_;
};

/// Prints a line on standard error.
void tell(std::string_view message);

}  // namespace coterie::cli
