#pragma once

#include <span>

#include "io/counts/layout.hpp"
#include "io/text/delimited.hpp"

namespace coterie::io {

/// Fills in the layout's members, weight and width, from its names and a sample of its data.
void choose_columns(const Text& text, std::span<const Row> data, const ReadCountsOptions& options,
                    Layout& layout);

}  // namespace coterie::io
