#pragma once

#include <optional>
#include <string>
#include <vector>

#include "coterie/io/read_points.hpp"
#include "io/text/text.hpp"

namespace coterie::io {

/// Where the numbers lie in a table of points.
struct TableLayout {
  char delimiter = ',';
  std::size_t skipped_rows = 0;     ///< Titles and the header.
  std::vector<std::string> header;  ///< One heading a column, or none.
  std::size_t width = 0;
  std::optional<std::size_t> names;  ///< The column that names the rows.
  std::vector<std::size_t> columns;  ///< Those that hold coordinates.
  std::vector<std::string> notes;
};

[[nodiscard]] TableLayout find_table_layout(const Text& text, const ReadPointsOptions& options);

}  // namespace coterie::io
