#include "cli/output.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "coterie/error.hpp"
#include "coterie/io/file.hpp"

namespace coterie::cli {
namespace {

const char* name_of(io::Format format) {
  return std::array{"table", "csv", "json", "hif"}.at(static_cast<std::size_t>(format));
}

void check_destination(const std::string& path, std::initializer_list<std::string> inputs) {
  io::check_writable(path);
  std::error_code absent;
  if (path == "-" || !std::filesystem::is_regular_file(path, absent)) return;
  for (const std::string& input : inputs) {
    if (std::filesystem::equivalent(input == "-" ? "/dev/stdin" : input, path, absent)) {
      throw InputError(fmt::format("the output would replace the input, {}", path));
    }
  }
}

}  // namespace

void Output::add_options(Command& command, std::initializer_list<io::Format> formats) {
  formats_ = formats;
  std::vector<std::pair<std::string, std::optional<io::Format>>> choices;
  for (const io::Format format : formats) choices.emplace_back(name_of(format), format);
  command.section("Output");
  command.option("-o,--output", "FILE", path_, "Write here, not to standard output");
  if (formats.size() == 1) {
    format_ = formats_.front();
    return;
  }
  command.choice("--format", format_, choices, "Default: by the extension of -o, or else table");
}

void Output::check(std::initializer_list<std::string> inputs) const {
  if (std::ranges::count(formats_, format()) == 0) {
    throw InputError(
        fmt::format("the name {} asks for {}, which this command does not write. "
                    "Choose with --format",
                    path_, name_of(format())));
  }
  check_destination(path_, inputs);
}

void Output::check_extra(const std::string& path, std::initializer_list<std::string> inputs) const {
  check_destination(path, inputs);
  const auto resolve = [](const std::string& name) {
    std::error_code unknown;
    const auto whole = std::filesystem::absolute(name);
    const auto resolved = std::filesystem::weakly_canonical(whole, unknown);
    return unknown ? whole : resolved;
  };
  if (resolve(path) == resolve(path_) || std::ranges::count(extras_, resolve(path), resolve) > 0) {
    throw InputError(
        fmt::format("two outputs would both go to {}", path == "-" ? "standard output" : path));
  }
  extras_.push_back(path);
}

void Output::write(std::string_view content) const { io::write_file(path_, content); }

void Report::add_option(Command& command) {
  command.section("Output");
  const auto keep = [this](const std::string& path) { path_ = path; };
  command.parsed_option("--report", "FILE.html", keep, "Also draw the result, on one offline page");
}

void Report::check(const Output& output, const std::string& input) const {
  if (path_) output.check_extra(*path_, {input});
}

void Report::write(const std::string& input,
                   const std::function<std::string(std::string_view)>& make_page) const {
  if (!path_) return;
  const std::string title = input == "-" ? "" : std::filesystem::path(input).filename().string();
  io::write_file(*path_, make_page(title));
}

void tell(std::string_view message) {
  fmt::print(stderr, "{}{}", message, message.ends_with('\n') ? "" : "\n");
}

}  // namespace coterie::cli
