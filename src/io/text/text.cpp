#include "io/text/text.hpp"

#include <fmt/format.h>
#include <simdjson.h>

#include <algorithm>

#include "coterie/error.hpp"

namespace coterie::io {
namespace {

bool is_continuation(char c) { return (static_cast<unsigned char>(c) & 0xC0U) == 0x80U; }

}  // namespace

void Text::fail(std::string_view cause) const {
  throw InputError(fmt::format("{}: {}", name, cause));
}

void Text::fail(std::size_t line, std::string_view cause) const {
  throw InputError(fmt::format("{}, line {}: {}", name, line, cause));
}

std::size_t Text::line_at(std::size_t offset) const {
  std::size_t line = 0;
  for (auto rest = content.substr(0, offset + 1); !rest.empty(); take_line(rest)) ++line;
  return line;
}

bool is_utf8_text(std::string_view bytes) {
  return simdjson::validate_utf8(bytes) && bytes.find('\0') == std::string_view::npos;
}

Text text_of(const Source& source) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  Text text{.name = source.name, .content = source.bytes};
  while (text.content.starts_with(kByteOrderMark)) text.content.remove_prefix(3);
  if (text.content.ends_with('\x1A')) text.content.remove_suffix(1);  // DOS's end of file
  if (!is_utf8_text(text.content)) {
    std::size_t line = 1;
    for (auto rest = text.content; !rest.empty() && is_utf8_text(take_line(rest));) ++line;
    text.fail(line, "this is not UTF-8 text. Save the file as UTF-8 (\"CSV UTF-8\" in Excel)");
  }
  if (trim(text.content).empty()) text.fail("the file is empty");
  return text;
}

bool looks_like_json(const Text& text) {
  const std::string_view content = trim(text.content);
  const std::string_view next = trim(content.substr(1));
  if (content.starts_with('{')) return next.starts_with('"') || next.starts_with('}');
  return content.starts_with('[') && (next.starts_with('[') || next.starts_with('{'));
}

std::string_view take_line(std::string_view& rest) {
  const std::string_view line(rest.begin(), std::ranges::find_if(rest, is_line_end));
  rest.remove_prefix(line.size());
  rest.remove_prefix(rest.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, rest.size()));
  return line;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view kBlanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
  return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

std::string to_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::string simplify_name(std::string_view name) {
  std::string simple = to_lower(name);
  std::erase_if(simple, [](char c) { return is_ascii(c) && !is_digit(c) && (c < 'a' || c > 'z'); });
  return simple;
}

std::string excerpt(std::string_view text) {
  std::size_t size = std::min<std::size_t>(text.size(), 60);
  while (size < text.size() && is_continuation(text[size])) ++size;
  std::string shown(text.substr(0, size));
  std::ranges::replace_if(shown, is_control, ' ');
  return fmt::format("\"{}{}\"", shown, size < text.size() ? "…" : "");
}

}  // namespace coterie::io
