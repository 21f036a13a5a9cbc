#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "coterie/io/file.hpp"

namespace coterie::io {

/// A view of a source as UTF-8 text, which words the complaints about it.
struct Text {
  std::string_view name;
  std::string_view content;

  /// Throw InputError.
  [[noreturn]] void fail(std::string_view cause) const;
  [[noreturn]] void fail(std::size_t line, std::string_view cause) const;

  /// The line, from 1, that holds the byte at `offset`.
  [[nodiscard]] std::size_t line_at(std::size_t offset) const;
};

/// Valid UTF-8 without a zero byte.
[[nodiscard]] bool is_utf8_text(std::string_view bytes);

/// Drops a byte-order mark. Throws InputError if the source is empty or is not UTF-8 text.
[[nodiscard]] Text text_of(const Source& source);

[[nodiscard]] bool looks_like_json(const Text& text);

/// Removes the first line from `rest` and returns it. Lines end in LF, CRLF or CR.
std::string_view take_line(std::string_view& rest);

[[nodiscard]] std::string_view trim(std::string_view text);
[[nodiscard]] std::string to_lower(std::string_view text);

/// Letters and digits alone, in lower case, so that "#Node 1" and "node_1" are one name.
[[nodiscard]] std::string simplify_name(std::string_view name);

/// A user's text as a message shows it: in quotes, cut short, and without control characters.
[[nodiscard]] std::string excerpt(std::string_view text);

[[nodiscard]] constexpr bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }
[[nodiscard]] constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
[[nodiscard]] constexpr bool is_line_end(char c) { return c == '\n' || c == '\r'; }
[[nodiscard]] constexpr bool is_control(char c) {
  return static_cast<unsigned char>(c) < ' ' || c == '\x7f';
}

}  // namespace coterie::io
