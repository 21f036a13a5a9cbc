#include "io/text/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "io/text/delimited.hpp"

namespace coterie::io {
namespace {

/// Whether the marks part the digits in threes, as in 12,345,678.
bool in_thousands(std::string_view whole, char mark) {
  if (whole.starts_with('-') || whole.starts_with('+')) whole.remove_prefix(1);
  if (whole.size() % 4 == 0 || whole.starts_with('0')) return false;
  for (std::size_t i = 0; i < whole.size(); ++i) {
    if ((whole.size() - i) % 4 == 0 ? whole[i] != mark : !is_digit(whole[i])) return false;
  }
  return true;
}

std::optional<double> parse_with(char decimal, std::string_view field) {
  const char thousands = decimal == '.' ? ',' : '.';
  std::string plain(field);
  if (const auto last = field.rfind(thousands); last != std::string_view::npos) {
    const std::string_view whole = field.substr(0, field.find(decimal));
    if (last >= whole.size() || !in_thousands(whole, thousands)) return std::nullopt;
    std::erase(plain, thousands);
  }
  std::ranges::replace(plain, decimal, '.');
  return parse_number(plain);
}

/// Only a number with one mark, three digits from its end, can be read in two ways.
bool may_fit_both(std::string_view field) {
  return field.size() > 4 && (in_thousands(field, '.') || in_thousands(field, ','));
}

}  // namespace

std::optional<double> parse_number(std::string_view field) {
  if (field.starts_with('+') && !field.starts_with("+-")) field.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(field.begin(), field.end(), value);
  return error == std::errc() && end == field.end() ? std::optional(value) : std::nullopt;
}

double read_number(const Text& text, std::size_t line, std::string_view field) {
  if (const auto value = parse_number(field)) return *value;
  text.fail(line, fmt::format("{} is not a number", excerpt(field)));
}

std::size_t read_index(const Text& text, std::size_t line, std::string_view field,
                       std::size_t least, std::size_t most) {
  if (const auto value = parse_index(field); value && *value >= least && *value <= most) {
    return *value;
  }
  text.fail(line,
            fmt::format("{} is not a whole number from {} to {}", excerpt(field), least, most));
}

bool is_number(std::string_view field) { return parse_with('.', field) || parse_with(',', field); }

std::optional<double> NumberReader::read_real(std::string_view field, std::size_t line) {
  if (given_ != ',' && (decimal_ == '.' || !may_fit_both(field))) {
    if (const auto value = parse_number(field)) return value;
  }
  if (given_) return parse_with(*given_, field);
  const auto with_point = parse_with('.', field);
  const auto with_comma = parse_with(',', field);
  if (!with_point || !with_comma) return with_point ? with_point : with_comma;
  std::call_once(searched_, [this] { decimal_ = find_decimal().value_or(0); });
  if (decimal_ == 0) {
    text_.fail(line, fmt::format("{} could be {} or {}. Say which with --decimal point or "
                                 "--decimal comma",
                                 excerpt(field), *with_point, *with_comma));
  }
  return decimal_ == '.' ? with_point : with_comma;
}

std::optional<char> NumberReader::find_decimal() const {
  // Semicolons are how spreadsheets save in the countries that write a thousand as 1.000.
  bool in_doubt = delimiter_ == ';';
  bool points = false;
  bool commas = false;
  DelimitedReader reader(text_, delimiter_);
  const bool may_hold_commas =
      text_.content.find(delimiter_ == ',' ? '"' : ',') != std::string::npos;
  for (Row row; (may_hold_commas || !points) && reader.next(row);) {
    for (auto i = columns_.begin; i < std::min(columns_.end, row.fields.size()); ++i) {
      const std::string_view field = row.fields[i];
      const bool has_comma = field.find(',') != std::string_view::npos;
      if (points && !has_comma) continue;
      const bool point_fits = parse_with('.', field).has_value();
      const bool comma_fits = parse_with(',', field).has_value();
      points |= point_fits && !comma_fits;
      commas |= comma_fits && !point_fits;
      in_doubt |= has_comma && comma_fits;
    }
  }
  if (points != commas) return points ? '.' : ',';
  return points || in_doubt ? std::nullopt : std::optional('.');
}

}  // namespace coterie::io
