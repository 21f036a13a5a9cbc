#pragma once

#include <initializer_list>
#include <string>

#include "cli/groups_options.hpp"
#include "cli/output.hpp"
#include "cli/solving.hpp"
#include "coterie/io/read_counts.hpp"

namespace coterie::cli {

/// What the subcommands that solve a file of counts share. Their own options go between the two
/// sets, under "Model".
struct CountsJob {
  std::string path;
  std::string prior_path;
  io::ReadCountsOptions read;
  GroupsOptions model;
  RunOptions run;
  Output output;

  void add_model_options(Command& command);
  void add_other_options(Command& command, std::initializer_list<io::Format> formats);
  /// Checks that the output can be written, reads the file, and tells of anything left out.
  [[nodiscard]] Counts read_counts() const;
};

}  // namespace coterie::cli
