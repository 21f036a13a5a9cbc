#pragma once

#include "cli/command.hpp"
#include "coterie/groups.hpp"

namespace coterie::cli {

void add_groups_options(Command& command, GroupsOptions& options);

}  // namespace coterie::cli
