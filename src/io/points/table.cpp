#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>

#include "core/memory.hpp"
#include "io/points/formats.hpp"
#include "io/points/table_layout.hpp"
#include "io/text/delimited.hpp"
#include "io/text/in_parts.hpp"
#include "io/text/numbers.hpp"
#include "io/text/quoting.hpp"

namespace coterie::io {
namespace {

[[noreturn]] void refuse_cell(const Text& text, const TableLayout& layout, std::size_t line,
                              std::size_t row, std::size_t column, std::string_view field) {
  const bool headed = !layout.header.empty() && !layout.header[column].empty();
  text.fail(line,
            fmt::format("row {}, column {}{} {}, but must be a finite number", row, column + 1,
                        headed ? fmt::format(" ({})", excerpt(layout.header[column])) : "",
                        field.empty() ? "is empty" : "holds " + excerpt(field)));
}

bool is_total(std::string_view name) {
  const std::string simple = simplify_name(name);
  return simple == "total" || simple == "totals" || simple == "grandtotal";
}

/// The points in one part of a table.
struct Part {
  std::vector<double> values;
  std::vector<std::string> names;
  std::size_t totals = 0;  ///< Rows left out.

  void append(Part&& later) {
    reserve_pages(values, values.size() + later.values.size());
    values.insert(values.end(), later.values.begin(), later.values.end());
    std::ranges::move(later.names, std::back_inserter(names));
    totals += later.totals;
  }
};

Part read_part(const Text& text, const TableLayout& layout,
               std::span<const std::string_view> header, NumberReader& numbers,
               DelimitedReader& reader) {
  Part part;
  std::size_t count = 0;
  for (Row row; reader.next(row);) {
    // Files joined end to end repeat their header.
    if (std::ranges::equal(row.fields, header)) continue;
    if (row.fields.size() > layout.width) {
      text.fail(row.line, fmt::format("row {} has {} columns, but the others have {}", count + 1,
                                      row.fields.size(), layout.width));
    }
    ++count;
    row.fields.resize(layout.width);
    if (layout.names && is_total(row.fields[*layout.names])) {
      ++part.totals;
      continue;
    }
    if (layout.names) part.names.emplace_back(unguard(row.fields[*layout.names]));
    for (const std::size_t column : layout.columns) {
      const auto value = numbers.read(row.fields[column], row.line);
      if (!value || !std::isfinite(*value)) {
        refuse_cell(text, layout, row.line, count, column, row.fields[column]);
      }
      part.values.push_back(*value);
    }
  }
  return part;
}

}  // namespace

PointsFile read_points_table(const Text& text, const ReadPointsOptions& options) {
  const TableLayout layout = find_table_layout(text, options);
  NumberReader numbers(text, layout.delimiter, {.begin = layout.columns.front()}, options.decimal);
  DelimitedReader reader(text, layout.delimiter);
  const std::vector<Row> skipped = reader.take(layout.skipped_rows);
  std::span<const std::string_view> header;
  if (!layout.header.empty() && !is_number(layout.header.back())) header = skipped.back().fields;
  Part all = read_in_parts(
      reader, [&](DelimitedReader& rows) { return read_part(text, layout, header, numbers, rows); },
      [](Part whole) { return whole; });
  if (all.values.empty()) text.fail("there is a header, but no points below it");

  PointsFile file{
      .values = std::move(all.values), .columns = layout.columns.size(), .notes = layout.notes};
  if (all.totals > 0) file.notes.push_back(fmt::format("Rows of totals left out: {}.", all.totals));
  if (!options.transpose) {
    file.names = std::move(all.names);
  } else if (!layout.header.empty()) {
    for (const auto column : layout.columns) {
      file.names.emplace_back(unguard(layout.header[column]));
    }
  }
  return file;
}

}  // namespace coterie::io
