#pragma once

#include "coterie/io/read_counts.hpp"
#include "io/text/text.hpp"

// One reader for each format of counts, each in a file of its name.
namespace coterie::io {

[[nodiscard]] CountsFile read_edge_list(const Text& text, const ReadCountsOptions& options);
[[nodiscard]] CountsFile read_matrix(const Text& text, const ReadCountsOptions& options);
[[nodiscard]] CountsFile read_matrix_market(const Text& text, const ReadCountsOptions& options);
[[nodiscard]] CountsFile read_matlab(const Source& source, const ReadCountsOptions& options);
[[nodiscard]] CountsFile read_gml(const Text& text, const ReadCountsOptions& options);
[[nodiscard]] CountsFile read_graphml(const Text& text, const ReadCountsOptions& options);
[[nodiscard]] CountsFile read_pajek(const Text& text, const ReadCountsOptions& options);
[[nodiscard]] CountsFile read_sif(const Text& text, const ReadCountsOptions& options);
[[nodiscard]] CountsFile read_preflib(const Text& text, const ReadCountsOptions& options);

[[nodiscard]] bool looks_like_matrix(const Text& text, const ReadCountsOptions& options);
[[nodiscard]] bool looks_like_gml(const Text& text);

}  // namespace coterie::io
