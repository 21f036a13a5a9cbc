#include "io/groups/read_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "io/groups/groups_builder.hpp"
#include "io/text/appearance.hpp"
#include "io/text/delimited.hpp"
#include "io/text/in_parts.hpp"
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

/// A table has numbers between spaces, and then members between commas. CSV has them in one cell.
class ResultReader {
 public:
  ResultReader(const Text& text, const ResultHeader& header)
      : text_(text),
        header_(header),
        table_(header.delimiter == kSpaces),
        members_(header.column("members")),
        numbers_(text, header.delimiter, {.begin = 0, .end = members_},
                 table_ ? std::optional('.') : std::nullopt) {}

  GroupList read() {
    DelimitedReader reader(text_, table_ ? ',' : header_.delimiter);
    Row row;
    for (DelimitedReader ahead = reader; next(ahead, row) && row.line <= header_.line;) {
      reader = ahead;
    }
    const auto read_part = [&](DelimitedReader& rows) {
      GroupsBuilder builder;
      for (Row each, listed; next(rows, each);) add(each, listed, builder);
      return builder;
    };
    return read_in_parts(reader, read_part, std::mem_fn(&GroupsBuilder::finish));
  }

 private:
  bool next(DelimitedReader& reader, Row& row) const {
    return reader.next(row, table_ ? members_ : 0);
  }

  std::optional<double> number(const Row& row, std::string_view name, bool may_be_blank = false) {
    const std::size_t column = header_.column(name);
    if (column == header_.names.size()) return std::nullopt;
    const std::string_view field = column < row.fields.size() ? row.fields[column] : "";
    if (may_be_blank && (field.empty() || field == "-")) return std::nullopt;
    const auto value = numbers_.read(field, row.line);
    if (value && std::isfinite(*value)) return value;
    text_.fail(row.line, fmt::format("the {} {} is not a finite number", name, excerpt(field)));
  }

  /// `listed` is only room to work in.
  void add(const Row& row, Row& listed, GroupsBuilder& builder) {
    if (row.fields.size() <= members_) text_.fail(row.line, "the members are missing");
    const double weight = number(row, "weight").value_or(1);
    const auto confidence = number(row, "confidence", true);
    const auto size = number(row, "size");
    const std::string place =
        table_ ? "" : fmt::format("{}, members on line {}", text_.name, row.line);
    DelimitedReader cell({.name = place, .content = unguard(row.fields[members_])}, ';');
    if (!table_) cell.next(listed);
    const auto labels = table_ ? std::span(row.fields).subspan(members_) : listed.fields;
    if (labels.empty() || std::ranges::count(labels, "") > 0) {
      text_.fail(row.line, "a member is missing");
    }
    if (size && *size != static_cast<double>(labels.size())) {
      text_.fail(row.line,
                 fmt::format("the size is {}, but {} members are listed", *size, labels.size()));
    }
    builder.add(labels, weight, confidence);
  }

  const Text& text_;
  const ResultHeader& header_;
  bool table_;
  std::size_t members_;  ///< Their column.
  NumberReader numbers_;
};

}  // namespace

std::optional<GroupList> read_result_table(const Text& text) {
  const auto header = find_result_header(text);
  if (!header) return std::nullopt;
  return ResultReader(text, *header).read();
}

}  // namespace coterie::io
