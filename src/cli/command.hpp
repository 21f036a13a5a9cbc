#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

namespace CLI {
class App;
}  // namespace CLI

namespace coterie::cli {

/// A subcommand's arguments. This keeps CLI11, which is slow to compile, in one file.
/// Values are bound by reference, and must live as long as the action given to `on_run`.
class Command {
 public:
  explicit Command(CLI::App& app) : app_(&app) {}

  [[nodiscard]] Command subcommand(const std::string& name, const std::string& help);
  /// Lists the options added from now on under this heading.
  void section(std::string heading) { section_ = std::move(heading); }
  void footer(const std::string& text);
  /// Also adds --threads, which then limits all that the action does.
  void on_run(int& threads, std::function<void()> action);

  void argument(const std::string& name, std::string& value, const std::string& help);
  /// One or more.
  void arguments(const std::string& name, std::vector<std::string>& values,
                 const std::string& help);
  void flag(const std::string& names, bool& value, const std::string& help);

  /// For std::string, int, std::uint64_t and double.
  template <class Value>
  void option(const std::string& names, const std::string& placeholder, Value& value,
              const std::string& help);

  /// `parse` may throw InputError.
  void parsed_option(const std::string& names, const std::string& placeholder,
                     const std::function<void(const std::string&)>& parse, const std::string& help);

  /// An option that takes one of a few words.
  template <class Value>
  void choice(const std::string& names, Value& value,
              const std::vector<std::pair<std::string, Value>>& choices, const std::string& help) {
    std::vector<std::string> words;
    words.reserve(choices.size());
    for (const auto& entry : choices) words.push_back(entry.first);
    pick(names, words, [&value, choices](std::size_t i) { value = choices[i].second; }, help);
  }

 private:
  void pick(const std::string& names, const std::vector<std::string>& words,
            const std::function<void(std::size_t)>& choose, const std::string& help);

  CLI::App* app_;
  std::string section_ = "Options";
};

/// Ends the program with status 0, and spares it the time to free a large result.
[[noreturn]] void exit_at_once();

/// Lets `define` add the subcommands, then runs the one that was asked for. Returns 0 or, for bad
/// arguments, 2.
int run_program(int argc, char** argv, const std::function<void(Command&)>& define);

}  // namespace coterie::cli
