#include "io/text/quoting.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "io/text/numbers.hpp"
#include "io/text/text.hpp"

namespace coterie::io {
namespace {

/// Looks past apostrophes, so that text which already opens with one gets another, and keeps it.
bool is_formula(std::string_view text) {
  const auto is_padding = [](char c) {
    return c == '\'' || c == ' ' || c == '\t' || is_line_end(c);
  };
  const std::size_t first = std::ranges::find_if_not(text, is_padding) - text.begin();
  if (first == text.size()) return false;
  const char c = text[first];
  if (c == '=' || c == '@') return true;
  return (c == '+' || c == '-') && !(is_digit(text.back()) && parse_number(text.substr(first)));
}

bool needs_quotes(std::string_view text, char delimiter) {
  if (text.empty() || text.back() == ' ' || text.starts_with("sep=")) return true;
  // These would open a comment, a dictionary or a file of another format.
  if (std::ranges::count(std::string_view(" #%{<*"), text.front()) > 0) return true;
  return std::ranges::any_of(text, [delimiter](char c) {
    return c == delimiter || c == '"' || c == '[' || is_control(c) ||
           (c == ';' && delimiter == ',');
  });
}

}  // namespace

void append_number(std::string& out, double value) {
  std::array<char, 32> digits;
  // fmt writes whole numbers in full up to 1e16, past which JSON readers may take no integer.
  const bool is_count = value >= 1 && value < 1e15 && value == std::trunc(value);
  const char* const end =
      is_count ? std::to_chars(digits.begin(), digits.end(), static_cast<std::uint64_t>(value)).ptr
               : fmt::format_to(digits.data(), FMT_COMPILE("{}"), value);
  out.append(digits.data(), end - digits.data());
}

std::string rounded(double value, std::chars_format format, int precision) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.begin(), digits.end(), value, format, precision).ptr};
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
