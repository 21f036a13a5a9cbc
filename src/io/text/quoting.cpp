#include "io/text/quoting.hpp"

#include <fmt/compile.h>

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "io/text/numbers.hpp"
#include "io/text/text.hpp"

namespace coterie::io {
namespace {

/// Looks past apostrophes, so that text which already opens with one gets another, and keeps it.
bool is_formula(std::string_view text) {
  const auto first = text.find_first_not_of("' \t\r\n");
  if (first == std::string_view::npos) return false;
  const char c = text[first];
  if (c == '=' || c == '@') return true;
  return (c == '+' || c == '-') && !(is_digit(text.back()) && parse_number(text.substr(first)));
}

bool needs_quotes(std::string_view text, char delimiter) {
  if (text.empty() || text.back() == ' ' || text.starts_with("sep=")) return true;
  // These would open a comment, a dictionary or a file of another format.
  if (std::string_view(" #%{<*").find(text.front()) != std::string_view::npos) return true;
  return std::ranges::any_of(text, [delimiter](char c) {
    return c == delimiter || c == '"' || c == '[' || is_control(c) ||
           (c == ';' && delimiter == ',');
  });
}

}  // namespace

void append_number(std::string& out, double value) {
  // Whole numbers are written in full up to 1e16, past which JSON readers may take no integer.
  fmt::format_to(std::back_inserter(out), FMT_COMPILE("{}"), value);
}

void append_field(std::string& out, std::string_view text, char delimiter) {
  if (!needs_quotes(text, delimiter)) {
    out += text;
    return;
  }
  out += '"';
  for (const char c : text) {
    if (c == '"') out += '"';
    out += c;
  }
  out += '"';
}

void append_cell(std::string& out, std::string_view text, char delimiter) {
  if (is_formula(text)) {
    append_field(out, fmt::format("'{}", text), delimiter);
  } else {
    append_field(out, text, delimiter);
  }
}

std::string_view unguard(std::string_view cell) {
  return cell.starts_with('\'') && is_formula(cell) ? cell.substr(1) : cell;
}

void append_json_string(std::string& out, std::string_view text) {
  out += '"';
  for (const char c : text) {
    if (is_control(c)) {
      out += fmt::format("\\u{:04x}", static_cast<int>(c));
    } else {
      if (c == '"' || c == '\\') out += '\\';
      out += c;
    }
  }
  out += '"';
}

}  // namespace coterie::io
