#include "io/points/table_layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "io/points/formats.hpp"
#include "io/text/delimited.hpp"
#include "io/text/numbers.hpp"

namespace coterie::io {
namespace {

constexpr std::size_t kSampleRows = 60;
using Fields = std::span<const std::string_view>;

/// Text, as opposed to a number or the mark of a missing one.
bool is_word(std::string_view field) {
  constexpr std::array kMissing = {"", "na", "nan", "null", "none"};
  return !is_number(field) && std::ranges::count(kMissing, simplify_name(field)) == 0;
}

bool heads_names(std::string_view heading) {
  constexpr std::array kWords = {"", "id", "name", "names", "index", "row", "sample", "unnamed0"};
  const std::string name = simplify_name(heading);
  return std::ranges::count(kWords, name) > 0 || name == "sampleid" || name == "rownames";
}

/// 0, 1, 2, … or 1, 2, 3, …, which is how programs number rows and columns.
bool counts_up(Fields fields) {
  const auto first = fields.empty() ? std::nullopt : parse_index(fields[0]);
  for (std::size_t i = 0; first && i < fields.size(); ++i) {
    if (parse_index(fields[i]) != *first + i) return false;
  }
  return first && *first <= 1;
}

/// At least half of the fields after the first, which may be a name, are words.
bool is_wordy(Fields fields) {
  const auto rest = fields.subspan(fields.size() > 1 ? 1 : 0);
  const std::size_t words = std::ranges::count_if(rest, is_word);
  return 2 * words >= rest.size() + (is_word(fields[0]) || fields[0].empty() ? 0 : 1);
}

std::size_t usual_width(std::span<const Row> rows) {
  std::map<std::size_t, int> counts;
  for (const Row& row : rows) ++counts[row.fields.size()];
  return std::ranges::max_element(counts, {},
                                  [](auto entry) { return std::pair(entry.second, entry.first); })
      ->first;
}

/// Whether a first row of numbers is a header, such as pandas' 0, 1, 2 or a list of wavelengths.
bool is_numeric_header(const Text& text, std::span<const Row> rows) {
  const Fields first = rows[0].fields;
  if (first[0].empty()) {
    // Over names the blank is a corner. Over numbers it may be a missing value.
    return counts_up(first.subspan(1)) || (rows.size() > 1 && is_word(rows[1].fields[0]));
  }
  if (heads_names(first[0])) return true;
  if (!counts_up(first)) return false;
  const auto whole = [](std::string_view field) { return parse_index(field).has_value(); };
  const auto all_whole = [&](const Row& row) { return std::ranges::all_of(row.fields, whole); };
  if (first.size() > 5 || (first[0] == "0" && !std::ranges::all_of(rows, all_whole))) return true;
  text.fail(rows[0].line,
            "this row could be a point or the columns' numbers. Say which with --header yes or "
            "--header no");
}

bool has_names(std::span<const Row> data, std::span<const std::string> header) {
  constexpr std::size_t kTellingCount = 8;  // rows that do not count up by chance
  std::vector<std::string_view> firsts;
  for (const Row& row : data) firsts.push_back(row.fields[0]);
  if (!header.empty() && heads_names(header[0])) return true;
  const std::size_t words = std::ranges::count_if(firsts, is_word);
  return 2 * words > firsts.size() || (firsts.size() >= kTellingCount && counts_up(firsts));
}

/// Words and blanks alone. "12 g" is no remark: it is a coordinate in a form that must be refused.
bool holds_remarks(std::span<const Row> data, std::size_t column) {
  bool words = false;
  for (const Row& row : data) {
    if (column >= row.fields.size()) continue;
    if (row.fields[column].find_first_of("0123456789") != std::string_view::npos) return false;
    words = words || is_word(row.fields[column]);
  }
  return words;
}

void choose_columns(TableLayout& layout, std::span<const Row> data) {
  for (std::size_t column = layout.names ? 1 : 0; column < layout.width; ++column) {
    const std::string heading = layout.header.empty() ? "" : layout.header[column];
    const bool names = column > 0 && !simplify_name(heading).empty() && heads_names(heading);
    if (names && !layout.names) {
      layout.names = column;
      layout.notes.push_back(fmt::format("Column {} is taken as names.", excerpt(heading)));
    } else if (names || heads_labels(heading)) {
      layout.notes.push_back(fmt::format("Column {} is left out, as its name says it holds labels.",
                                         excerpt(heading)));
    } else if (!heading.empty() && holds_remarks(data, column)) {
      layout.notes.push_back(
          fmt::format("Column {} is left out, as it holds text.", excerpt(heading)));
    } else {
      layout.columns.push_back(column);
    }
  }
}

}  // namespace

TableLayout find_table_layout(const Text& text, const ReadPointsOptions& options) {
  TableLayout layout{.delimiter = options.delimiter ? *options.delimiter : find_delimiter(text)};
  DelimitedReader reader(text, layout.delimiter);
  const std::vector<Row> sample = reader.take(kSampleRows);
  if (sample.empty()) text.fail("there are only comments and blank rows");
  layout.width = usual_width(sample);

  std::span<const Row> rows = sample;
  const auto is_title = [&](std::span<const Row> rest) {
    const Fields fields = rest[0].fields;
    if (rest.size() < 2 || !is_word(fields[0])) return false;
    return fields.size() == 1 || (fields.size() + 1 < layout.width && is_wordy(fields)) ||
           (rest[1].fields.size() + 1 >= layout.width && is_wordy(rest[1].fields) &&
            fields.size() != layout.width);
  };
  while (layout.width > 1 && is_title(rows)) rows = rows.subspan(1);
  const bool one_short = rows[0].fields.size() + 1 == layout.width;  // as R writes a header
  if (options.header ? *options.header
                     : is_wordy(rows[0].fields) || is_numeric_header(text, rows)) {
    if (one_short) layout.header.emplace_back();
    layout.header.insert(layout.header.end(), rows[0].fields.begin(), rows[0].fields.end());
    layout.width = std::max(layout.width, layout.header.size());
    layout.header.resize(layout.width);
    if (!options.header && !is_wordy(rows[0].fields)) {
      layout.notes.emplace_back(
          "The first row is taken as a header; --header no makes it a point.");
    }
    rows = rows.subspan(1);
  }
  if (rows.empty()) text.fail("there is a header, but no rows below it");
  layout.skipped_rows = sample.size() - rows.size();
  if (options.names ? *options.names : has_names(rows, layout.header)) layout.names = 0;
  if (!options.names && layout.names && is_number(rows[0].fields[0])) {
    layout.notes.emplace_back(
        "The first column is taken as names; --names no makes it a coordinate.");
  }
  choose_columns(layout, rows);
  if (layout.columns.empty()) text.fail("there is no column of numbers");
  return layout;
}

}  // namespace coterie::io
