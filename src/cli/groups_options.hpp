#pragma once

#include "cli/command.hpp"
#include "coterie/groups.hpp"

namespace coterie::cli {

/// All but --noise, which `groups` and `path` read differently.
void add_groups_options(Command& command, GroupsOptions& options);
void add_noise_option(Command& command, GroupsOptions& options);

}  // namespace coterie::cli
