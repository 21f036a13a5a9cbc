#pragma once

#include <optional>

#include "cli/command.hpp"
#include "coterie/io/read_counts.hpp"

namespace coterie::cli {

void add_delimiter_option(Command& command, std::optional<char>& delimiter);
void add_decimal_option(Command& command, std::optional<char>& decimal);
void add_header_option(Command& command, std::optional<bool>& header);
void add_read_counts_options(Command& command, io::ReadCountsOptions& options);

}  // namespace coterie::cli
