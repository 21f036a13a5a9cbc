#pragma once

#include <atomic>
#include <charconv>
#include <cstddef>
#include <limits>
#include <mutex>
#include <optional>
#include <string_view>

#include "io/text/text.hpp"

namespace coterie::io {

/// A number as programs write it, NaN and infinity included, that fills the whole field.
[[nodiscard]] std::optional<double> parse_number(std::string_view field);

/// A whole number from 0 that fills the whole field.
[[nodiscard]] inline std::optional<std::size_t> parse_index(std::string_view field) {
  std::size_t value = 0;
  const auto [end, error] = std::from_chars(field.begin(), field.end(), value);
  return error == std::errc() && end == field.end() ? std::optional(value) : std::nullopt;
}

/// As `parse_number` and `parse_index`, but throw InputError.
[[nodiscard]] double read_number(const Text& text, std::size_t line, std::string_view field);
[[nodiscard]] std::size_t read_index(const Text& text, std::size_t line, std::string_view field,
                                     std::size_t least, std::size_t most);

/// Whether the field is a number with either decimal mark.
[[nodiscard]] bool is_number(std::string_view field);

/// Reads the numbers of a table as spreadsheets save them: 1.33, 1,33 or 1,234.5.
/// One that fits both decimal marks, like 1,330, follows the other numbers of its columns.
/// Threads may share a reader.
class NumberReader {
 public:
  struct Columns {
    std::size_t begin = 0;
    std::size_t end = std::numeric_limits<std::size_t>::max();
  };

  NumberReader(const Text& text, char delimiter, Columns columns, std::optional<char> decimal)
      : text_(text),
        delimiter_(delimiter),
        columns_(columns),
        given_(decimal),
        decimal_(decimal.value_or(0)) {}

  /// Nothing if the field is not a number. Throws InputError if it could be either of two.
  [[nodiscard]] std::optional<double> read(std::string_view field, std::size_t line) {
    if (const auto whole = parse_index(field)) return static_cast<double>(*whole);
    return read_real(field, line);
  }

 private:
  [[nodiscard]] std::optional<double> read_real(std::string_view field, std::size_t line);
  [[nodiscard]] std::optional<char> find_decimal() const;

  Text text_;
  char delimiter_;
  Columns columns_;
  std::optional<char> given_;
  std::once_flag searched_;
  std::atomic<char> decimal_;  ///< 0 while it is unknown.
};

}  // namespace coterie::io
