#include "cli/groups_options.hpp"

#include <fmt/core.h>

namespace coterie::cli {

void add_groups_options(Command& command, GroupsOptions& options) {
  command.section("Model");
  command.choice("--method", options.method, {{"pursuit", Method::pursuit}},
                 "Radon basis pursuit: the cheapest groups that give the counts");
  command.option(
      "--gap", "G", options.gap,
      fmt::format("Stop within this share of the lower bound. Default: {}", options.gap));
}

}  // namespace coterie::cli
