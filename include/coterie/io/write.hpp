#pragma once

#include <span>
#include <string>

#include "coterie/counts.hpp"
#include "coterie/groups.hpp"
#include "coterie/io/format.hpp"

namespace coterie::io {

/// The result as text that `read_groups` reads back. CSV holds the groups alone; the other formats
/// also list what is unexplained.
[[nodiscard]] std::string format_groups(const GroupsResult& result,
                                        std::span<const std::string> labels, Format format);

/// The results along a path of noise levels: a JSON array of them, or in a table or CSV one line
/// for each group at each level.
[[nodiscard]] std::string format_noise_path(std::span<const GroupsResult> path,
                                            std::span<const std::string> labels, Format format);

/// The counts as an edge list that `read_counts` reads back: a table (tabs, no header) or CSV.
[[nodiscard]] std::string format_counts(const Counts& counts, Format format);

}  // namespace coterie::io
