#include "io/text/delimited.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/text/syntax.hpp"

namespace coterie::io {
namespace {

#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
constexpr std::size_t kLeastPartBytes = 8;
#else
constexpr std::size_t kLeastPartBytes = 65'536;
#endif

bool is_blank(char c) { return c == ' ' || c == '\t'; }

}  // namespace

DelimitedReader::DelimitedReader(const Text& text, char delimiter)
    : text_(text),
      delimiter_(delimiter),
      at_(text.content.data()),
      end_(at_ + text.content.size()) {
  if (text.content.starts_with("sep=")) skip_line();
}

bool DelimitedReader::next(Row& row, std::size_t words) {
  for (row.fields.clear(); row.fields.empty() && at_ != end_; skip_line()) {
    skip_padding(delimiter_);
    row.line = line_;
    row.quoted = at_ != end_ && *at_ == '"';
    row.marked = at_ != end_ && (*at_ == '#' || *at_ == '%');
    if (row.marked && is_comment(rest(), above_first_row_)) {
      last_comment_ = {at_ + 1, std::find_if(at_, end_, is_line_end)};
      continue;
    }
    while (true) {
      if (delimiter_ == kSpaces && at_trailing_comment()) break;
      row.fields.push_back(read_field(row.fields.size() < words ? kSpaces : delimiter_));
      if (at_ == end_ || is_line_end(*at_)) break;
      if (row.fields.size() == kMaxFields) {
        text_.fail(row.line, fmt::format("the row passes the limit of {} fields", kMaxFields));
      }
      ++at_;
    }
    while (!row.fields.empty() && row.fields.back().empty()) row.fields.pop_back();
  }
  above_first_row_ = false;
  return !row.fields.empty();
}

std::vector<Row> DelimitedReader::take(std::size_t count) {
  std::vector<Row> rows;
  for (Row row; rows.size() < count && next(row);) rows.push_back(row);
  return rows;
}

std::vector<DelimitedReader> DelimitedReader::split(std::size_t count) const {
  std::vector<DelimitedReader> parts = {*this};
  DelimitedReader cursor = *this;
  if (above_first_row_) cursor.take(1);  // above it, comments have other rules
  for (count = std::min(count, cursor.rest().size() / kLeastPartBytes); count > 1; --count) {
    const std::size_t line_end = cursor.rest().find('\n', cursor.rest().size() / count);
    if (line_end == std::string_view::npos) break;
    cursor.at_ += line_end + 1;
    parts.back().end_ = cursor.at_;
    parts.push_back(cursor);
  }
  return parts;
}

void DelimitedReader::skip_padding(char delimiter) {
  while (at_ != end_ && (*at_ == ' ' || (*at_ == '\t' && delimiter != '\t'))) ++at_;
}

bool DelimitedReader::at_trailing_comment() {
  skip_padding(kSpaces);
  return rest().starts_with("# ");
}

void DelimitedReader::skip_line() {
  while (at_ != end_ && !is_line_end(*at_)) ++at_;
  if (end_ - at_ > 1 && at_[0] == '\r' && at_[1] == '\n') ++at_;
  if (at_ != end_) ++at_;
  ++line_;
}

std::string_view DelimitedReader::read_field(char delimiter) {
  skip_padding(delimiter);
  return at_ != end_ && *at_ == '"' ? read_quoted(delimiter) : read_plain(delimiter);
}

std::string_view DelimitedReader::read_plain(char delimiter) {
  const char* const begin = at_;
  const char stop = opens_dictionary(rest()) ? '\n' : delimiter;
  const char* last = std::find_if(begin, end_, [stop](char c) { return ends_field(c, stop); });
  at_ = last;
  while (last != begin && is_blank(last[-1])) --last;
  return {begin, last};
}

std::string_view DelimitedReader::read_quoted(char delimiter) {
  const char* const open = at_;
  const char* const close = closing_quote(open, end_);
  if (close == end_) text_.fail(line_, "a quotation mark is never closed");
  at_ = close + 1;
  if (delimiter != kSpaces) skip_padding(delimiter);
  const std::string_view field(open + 1, close);
  const auto line_breaks = std::ranges::count(field, '\n');
  if (at_ != end_ && !ends_field(*at_, delimiter)) {
    // Most programs write tab-separated text without quoting, so there a quote may be just text.
    if (delimiter != '\t' || line_breaks > 0) {
      text_.fail(line_, fmt::format("text follows the closing quotation mark of {}. Write a "
                                    "quotation mark inside a quoted field twice",
                                    excerpt(field)));
    }
    at_ = open;
    return read_plain(delimiter);
  }
  line_ += line_breaks;
  if (field.find('"') == std::string_view::npos) return field;
  std::string& plain = unescaped_.emplace_front();
  for (std::size_t i = 0; i < field.size(); i += field[i] == '"' ? 2 : 1) plain += field[i];
  return plain;
}

}  // namespace coterie::io
