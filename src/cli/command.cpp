#include "cli/command.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <type_traits>

#include "cli/numbers.hpp"
#include "coterie/error.hpp"
#include "coterie/threads.hpp"

namespace coterie::cli {

Command Command::subcommand(const std::string& name, const std::string& help) {
  return Command(*app_->add_subcommand(name, help));
}

void Command::footer(const std::string& text) { app_->footer(text); }

void Command::argument(const std::string& name, std::string& value, const std::string& help) {
  app_->add_option(name, value, help)->required()->option_text(" ");
}

void Command::arguments(const std::string& name, std::vector<std::string>& values,
                        const std::string& help) {
  app_->add_option(name, values, help)->required()->option_text(" ");
}

void Command::flag(const std::string& names, bool& value, const std::string& help) {
  app_->add_flag(names, value, help)->group(section_);
}

void Command::parsed_option(const std::string& names, const std::string& placeholder,
                            const std::function<void(const std::string&)>& parse,
                            const std::string& help) {
  app_->add_option_function<std::string>(names, parse, help)
      ->type_name(placeholder)
      ->group(section_);
}

template <class Value>
void Command::option(const std::string& names, const std::string& placeholder, Value& value,
                     const std::string& help) {
  const auto parse = [&value, names](const std::string& text) {
    if constexpr (std::is_arithmetic_v<Value>) {
      value = parse_number<Value>(names, text);
    } else {
      value = text;
    }
  };
  parsed_option(names, placeholder, parse, help);
}

using Text = const std::string&;
template void Command::option(Text, Text, std::string&, Text);
template void Command::option(Text, Text, int&, Text);
template void Command::option(Text, Text, std::uint64_t&, Text);
template void Command::option(Text, Text, double&, Text);

void Command::on_run(int& threads, std::function<void()> action) {
  section("Running");
  option("--threads", "N", threads, "Default: every core");
  app_->callback([&threads, action = std::move(action)] { with_threads(threads, action); });
}

void Command::pick(const std::string& names, const std::vector<std::string>& words,
                   const std::function<void(std::size_t)>& choose, const std::string& help) {
  const auto parse = [=](const std::string& word) {
    const auto found = std::ranges::find(words, word);
    if (found == words.end()) {
      throw InputError(
          fmt::format("{} is \"{}\", but must be one of: {}", names, word, fmt::join(words, ", ")));
    }
    choose(found - words.begin());
  };
  parsed_option(names, fmt::format("{}", fmt::join(words, "|")), parse, help);
}

void exit_at_once() { std::_Exit(0); }

int run_program(int argc, char** argv, const std::function<void(Command&)>& define) {
  CLI::App app("Coterie finds the groups hidden behind data, by sparse recovery.", "coterie");
  app.set_version_flag("--version", "coterie " COTERIE_VERSION);
  app.require_subcommand(0, 1);
  app.get_formatter()->column_width(32);
  Command program(app);
  define(program);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    throw InputError(fmt::format("{}. See --help", error.what()));
  }
  if (!app.get_subcommands().empty()) return 0;
  fmt::print(stderr, "{}", app.help());
  return 2;
}

}  // namespace coterie::cli
