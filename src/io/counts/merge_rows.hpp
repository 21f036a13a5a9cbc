#pragma once

#include <cstddef>
#include <span>

#include "coterie/io/read_counts.hpp"
#include "io/counts/row_list.hpp"

namespace coterie::io {

/// Gives `counts` one row for each subset in the lists, in ascending order. Their members must
/// already index its labels. Returns how many rows proved to be self-pairs. Throws InputError.
std::size_t merge_rows(std::span<RowList> lists, Merge merge, const RowSource& source,
                       Counts& counts);

}  // namespace coterie::io
