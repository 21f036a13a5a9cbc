#pragma once

#include "cli/command.hpp"

// Each subcommand has a file of its name.
namespace coterie::cli {

void add_cluster(Command& program);
void add_check(Command& program);
void add_groups(Command& program);
void add_learn(Command& program);
void add_path(Command& program);
void add_project(Command& program);
void add_score(Command& program);
void add_tree(Command& program);

}  // namespace coterie::cli
