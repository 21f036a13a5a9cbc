#pragma once

#include "coterie/io/read_counts.hpp"
#include "io/text/text.hpp"

// One reader for each format of counts, each in a file of its name.
namespace coterie::io {

[[nodiscard]] CountsFile read_edge_list(const Text& text, const ReadCountsOptions& options);

}  // namespace coterie::io
