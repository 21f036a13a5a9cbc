#pragma once

#include <string>
#include <vector>

#include "cli/command.hpp"
#include "coterie/groups.hpp"

namespace coterie::cli {

/// The options that choose the columns of the program.
void add_column_options(Command& command, std::vector<int>& sizes, bool& all_subsets,
                        bool& signed_weights);
/// All but --noise, which `groups` and `path` read differently.
void add_groups_options(Command& command, GroupsOptions& options, std::string& prior_path);
void add_noise_option(Command& command, GroupsOptions& options);

}  // namespace coterie::cli
