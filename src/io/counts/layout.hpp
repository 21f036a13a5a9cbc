#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "coterie/io/read_counts.hpp"
#include "io/text/text.hpp"

namespace coterie::io {

/// Where an edge list keeps its members and weights.
struct Layout {
  char delimiter = ' ';
  std::size_t skipped_rows = 0;    ///< Titles and the header.
  std::vector<std::string> names;  ///< Of the columns, as typed. Empty without a header.
  bool header_guessed = false;
  bool first_row_doubtful = false;  ///< It may be a header, unless its members occur again.
  std::vector<std::size_t> members;
  std::optional<std::size_t> weight;
  std::size_t max_width = 0;  ///< A row with more fields than this is a fault.
};

/// Works out the layout from the options and the opening rows. Throws InputError if it is unclear.
[[nodiscard]] Layout find_layout(const Text& text, const ReadCountsOptions& options);

}  // namespace coterie::io
