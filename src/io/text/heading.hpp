#pragma once

#include <span>

#include "io/text/delimited.hpp"

namespace coterie::io {

/// Whether the first row of a table of names stands out from the rest, as unknown names of columns
/// would. It holds plain words that do not return, and either no name below a word is spelled like
/// it ("pet" above "Tom" or "17"), or each column has its own names, some many times over.
[[nodiscard]] bool first_row_stands_out(std::span<const Row> sample);

}  // namespace coterie::io
