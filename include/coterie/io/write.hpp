#pragma once

#include <span>
#include <string>

#include "coterie/check.hpp"
#include "coterie/counts.hpp"
#include "coterie/groups.hpp"
#include "coterie/io/format.hpp"
#include "coterie/tree.hpp"

namespace coterie::io {

/// The result as text that `read_groups` reads back. CSV holds the groups alone; the other formats
/// also list what is unexplained.
[[nodiscard]] std::string format_groups(const GroupsResult& result,
                                        std::span<const std::string> labels, Format format);

/// The results along a path of noise levels: a JSON array of them, or in a table or CSV one line
/// for each group at each level.
[[nodiscard]] std::string format_noise_path(std::span<const GroupsResult> path,
                                            std::span<const std::string> labels, Format format);

/// Each group with its persistence. JSON also has the nodes, with their members and groups.
[[nodiscard]] std::string format_tree(const GroupTree& tree, std::span<const std::string> labels,
                                      Format format);

/// The findings in words, or as JSON.
[[nodiscard]] std::string format_check(const CheckResult& result,
                                       std::span<const std::string> labels, Format format);

/// The counts as an edge list that `read_counts` reads back: a table (tabs, no header) or CSV.
[[nodiscard]] std::string format_counts(const Counts& counts, Format format);

}  // namespace coterie::io
