#pragma once

#include <charconv>
#include <string>
#include <string_view>

namespace coterie::io {

/// Appends a number in the fewest digits that read back exactly.
void append_number(std::string& out, double value);

/// A number of modest size, to the precision that printf would give.
[[nodiscard]] std::string rounded(double value, std::chars_format format, int precision);

/// Appends a field that DelimitedReader reads back unchanged, in quotes only if it needs them.
void append_field(std::string& out, std::string_view text, char delimiter);

/// As `append_field`, with an apostrophe before text that a spreadsheet would run as a formula.
void append_cell(std::string& out, std::string_view text, char delimiter);

/// Removes the apostrophe that `append_cell` adds.
[[nodiscard]] std::string_view unguard(std::string_view cell);

/// Appends a JSON string, quotes included.
void append_json_string(std::string& out, std::string_view text);

}  // namespace coterie::io
