#pragma once

#include <algorithm>
#include <string_view>

#include "io/text/delimited.hpp"

// The rules of delimited text, shared by its reader and by the search for its delimiter.
namespace coterie::io {

inline bool ends_field(char c, char delimiter) {
  return c == delimiter || is_line_end(c) || (c == '\t' && delimiter == kSpaces);
}

inline bool is_comment(std::string_view line, bool above_first_row) {
  if (!line.starts_with('#') && !(above_first_row && line.starts_with('%'))) return false;
  return line.size() == 1 || line[1] == line[0] || line[1] == ' ' || is_line_end(line[1]);
}

/// networkx ends a row with the edge's attributes, as a Python dictionary.
inline bool opens_dictionary(std::string_view text) {
  return text.starts_with("{'") || text.starts_with("{\"");
}

/// The quote that closes the one at `open`, or `end`. Inside, a quote is written twice.
inline const char* closing_quote(const char* open, const char* end) {
  const char* close = std::find(open + 1, end, '"');
  while (end - close > 1 && close[1] == '"') close = std::find(close + 2, end, '"');
  return close;
}

}  // namespace coterie::io
