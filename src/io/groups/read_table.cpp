#include "io/groups/read_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/groups/groups_builder.hpp"
#include "io/text/appearance.hpp"
#include "io/text/delimited.hpp"
#include "io/text/numbers.hpp"
#include "io/text/quoting.hpp"

namespace coterie::io {
namespace {

/// The header of a table or CSV file of results, which may have been through a spreadsheet.
struct ResultHeader {
  std::size_t line = 0;
  char delimiter = kSpaces;
  std::vector<std::string> names;

  [[nodiscard]] std::size_t column(std::string_view name) const {
    return std::ranges::find(names, name) - names.begin();
  }
  [[nodiscard]] bool has(std::string_view name) const { return column(name) < names.size(); }
};

std::optional<ResultHeader> find_result_header(const Text& text) {
  constexpr std::size_t kMaxTitleLines = 20;
  std::string_view rest = text.content;
  for (std::size_t line = 1; line <= kMaxTitleLines && !rest.empty(); ++line) {
    const std::string_view typed = take_line(rest);
    if (trim(typed).starts_with('#') || typed.size() > 1000) continue;
    const std::string content = appearance_of(typed);
    for (const char delimiter : kDelimiters) {
      ResultHeader header{.line = line, .delimiter = delimiter, .names = {}};
      for (std::size_t begin = 0, end = 0; begin < content.size(); begin = end + 1) {
        end = std::min(content.find(delimiter, begin), content.size());
        header.names.push_back(simplify_name(content.substr(begin, end - begin)));
      }
      if (delimiter == kSpaces) std::erase(header.names, "");
      if (header.has("members") && (header.has("weight") || header.has("size"))) return header;
    }
  }
  return std::nullopt;
}

void add_members(const Text& text, std::size_t line, std::span<const std::string_view> labels,
                 std::optional<double> size, GroupsBuilder& builder) {
  if (labels.empty() || std::ranges::count(labels, "") > 0) text.fail(line, "a member is missing");
  if (size && *size != static_cast<double>(labels.size())) {
    text.fail(line, fmt::format("the size is {}, but {} members are listed", *size, labels.size()));
  }
  for (const std::string_view label : labels) builder.add_member(label);
}

void read_result(const Text& text, const ResultHeader& header, GroupsBuilder& builder) {
  // A table has numbers between spaces, and then members between commas.
  const bool table = header.delimiter == kSpaces;
  const std::size_t members = header.column("members");
  DelimitedReader reader(text, table ? ',' : header.delimiter);
  NumberReader numbers(text, header.delimiter, {.begin = 0, .end = members},
                       table ? std::optional('.') : std::nullopt);
  for (Row row, listed; reader.next(row, table ? members : 0);) {
    if (row.line <= header.line) continue;
    if (row.fields.size() <= members) text.fail(row.line, "the members are missing");
    const auto number = [&](std::string_view name, bool may_be_blank) -> std::optional<double> {
      if (!header.has(name)) return std::nullopt;
      const std::size_t column = header.column(name);
      const std::string_view field = column < row.fields.size() ? row.fields[column] : "";
      if (may_be_blank && (field.empty() || field == "-")) return std::nullopt;
      const auto value = numbers.read(field, row.line);
      if (value && std::isfinite(*value)) return value;
      text.fail(row.line, fmt::format("the {} {} is not a finite number", name, excerpt(field)));
    };
    builder.begin_group(number("weight", false).value_or(1), number("confidence", true));
    if (table) {
      add_members(text, row.line, std::span(row.fields).subspan(members), number("size", false),
                  builder);
    } else {
      const std::string place = fmt::format("{}, members on line {}", text.name, row.line);
      DelimitedReader cell({.name = place, .content = unguard(row.fields[members])}, ';');
      cell.next(listed);
      add_members(text, row.line, listed.fields, number("size", false), builder);
    }
  }
}

}  // namespace

std::optional<GroupList> read_result_table(const Text& text) {
  const auto header = find_result_header(text);
  if (!header) return std::nullopt;
  GroupsBuilder builder;
  read_result(text, *header, builder);
  return std::move(builder).finish();
}

}  // namespace coterie::io
