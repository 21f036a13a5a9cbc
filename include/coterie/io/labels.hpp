#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "coterie/cluster.hpp"
#include "coterie/io/file.hpp"
#include "coterie/io/format.hpp"

namespace coterie::io {

/// The result as text that `read_labels` reads back. `names` has one name a row, or none.
[[nodiscard]] std::string format_clusters(const ClusterResult& result,
                                          std::span<const std::string> names, Format format);

/// The affinity graph as CSV that `read_counts` reads. Rows go by their names if those are
/// distinct, and otherwise by their numbers from 1.
[[nodiscard]] std::string format_affinity(const ClusterResult& result,
                                          std::span<const std::string> names);

struct LabelsFile {
  std::vector<int> labels;         ///< The file's labels, numbered as they first appear.
  std::vector<std::string> names;  ///< One a row, or none.
};

/// Whether the source plainly holds labels, and not groups.
[[nodiscard]] bool holds_labels(const Source& source, std::optional<char> delimiter = std::nullopt);

/// Reads one label a row, alone or after a name; a .npy vector; or what `format_clusters` writes.
[[nodiscard]] LabelsFile read_labels(const Source& source,
                                     std::optional<char> delimiter = std::nullopt);

/// The labels of `file` in the order of `reference`: by name if both have the same distinct names,
/// and otherwise by row. Throws InputError if the names differ and show that rows will not do.
[[nodiscard]] std::vector<int> align_labels(const LabelsFile& file, const LabelsFile& reference);

}  // namespace coterie::io
