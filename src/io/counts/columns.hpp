#pragma once

#include <span>

#include "io/counts/layout.hpp"
#include "io/text/delimited.hpp"

namespace coterie::io {

/// Whether the rows open with distinct whole numbers, as R's row names do.
[[nodiscard]] bool has_row_names(std::span<const Row> data);

/// Fills in the layout's members, weight and width, from its names and a sample of its data.
void choose_columns(const Text& text, std::span<const Row> data, const ReadCountsOptions& options,
                    Layout& layout);

}  // namespace coterie::io
