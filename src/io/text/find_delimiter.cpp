#include <algorithm>

#include "coterie/error.hpp"
#include "io/text/delimited.hpp"
#include "io/text/syntax.hpp"

namespace coterie::io {
namespace {

bool ends_any_field(char c) { return is_line_end(c) || std::ranges::count(kDelimiters, c) > 0; }

/// Removes the first row from `rest`, and returns which delimiters it has outside quotes.
std::string take_delimiters(std::string_view& rest) {
  std::string seen;
  const char* at = rest.begin();
  for (; at != rest.end() && !is_line_end(*at) && !opens_dictionary({at, rest.end()}); ++at) {
    if (*at == '"' && (at == rest.begin() || ends_any_field(at[-1]))) {
      const char* const close = closing_quote(at, rest.end());
      if (close != rest.end() && (close + 1 == rest.end() || ends_any_field(close[1]))) at = close;
    } else if (ends_any_field(*at)) {
      seen += *at;
    }
  }
  const std::size_t padding = at - trim({rest.begin(), at}).end();
  rest = {at, rest.end()};
  take_line(rest);
  return seen.substr(0, seen.size() - padding);
}

}  // namespace

bool sample_passes(const Text& text, char delimiter, std::size_t count,
                   const std::function<bool(std::span<const Row>)>& test) {
  DelimitedReader reader(text, delimiter);
  try {
    const auto sample = reader.take(count);
    return !sample.empty() && test(sample);
  } catch (const InputError&) {
    return false;  // the quotes do not fit this delimiter
  }
}

char find_delimiter(const Text& text) {
  constexpr int kSampleLines = 200;
  std::array<int, kDelimiters.size()> split_lines{};
  std::string_view rest = text.content;
  for (int rows = 0; rows < kSampleLines;) {
    rest.remove_prefix(std::min(rest.find_first_not_of(" \t\r\n"), rest.size()));
    if (rest.empty()) break;
    if (is_comment(rest, rows == 0)) {
      take_line(rest);
      continue;
    }
    ++rows;
    const std::string seen = take_delimiters(rest);
    for (std::size_t i = 0; i < kDelimiters.size(); ++i) {
      const auto splits = [&](char c) { return ends_field(c, kDelimiters[i]); };
      split_lines[i] += std::ranges::any_of(seen, splits) ? 1 : 0;
    }
  }
  const int most = std::ranges::max(split_lines);
  for (std::size_t i = 0; i < kDelimiters.size(); ++i) {
    if (2 * split_lines[i] > most) return kDelimiters[i];
  }
  return kSpaces;
}

}  // namespace coterie::io
