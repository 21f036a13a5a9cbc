#pragma once

#include <span>
#include <string>
#include <string_view>

#include "coterie/cluster.hpp"
#include "coterie/counts.hpp"
#include "coterie/groups.hpp"

// Results as one HTML page that needs no network. Titles and names are UTF-8, and stay text.
// See docs/report.md.

namespace coterie {

/// The groups that were found in `counts`, drawn on their network. Throws InputError if they name
/// other members.
[[nodiscard]] std::string report_groups(const Counts& counts, const GroupsResult& result,
                                        std::string_view title);

/// The affinity matrix, embedding and eigenvalues. `names` has one name a row, or none. Throws
/// InputError if the sizes disagree.
[[nodiscard]] std::string report_clusters(const ClusterResult& result,
                                          std::span<const std::string> names,
                                          std::string_view title);

}  // namespace coterie
