#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/points/formats.hpp"
#include "io/points/table_layout.hpp"
#include "io/text/delimited.hpp"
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

}  // namespace

PointsFile read_points_table(const Text& text, const ReadPointsOptions& options) {
  const TableLayout layout = find_table_layout(text, options);
  PointsFile file{.columns = layout.columns.size(), .notes = layout.notes};
  auto& values = file.values.emplace<std::vector<double>>();
  NumberReader numbers(text, layout.delimiter, {.begin = layout.columns.front()}, options.decimal);
  DelimitedReader reader(text, layout.delimiter);
  const std::vector<Row> skipped = reader.take(layout.skipped_rows);
  const bool named_columns = !layout.header.empty() && !is_number(layout.header.back());
  std::size_t count = 0;
  for (Row row; reader.next(row);) {
    // Files joined end to end repeat their header.
    if (named_columns && row.fields == skipped.back().fields) continue;
    if (row.fields.size() > layout.width) {
      text.fail(row.line, fmt::format("row {} has {} columns, but the others have {}", count + 1,
                                      row.fields.size(), layout.width));
    }
    ++count;
    row.fields.resize(layout.width);
    if (layout.names && is_total(row.fields[*layout.names])) {
      file.notes.push_back(fmt::format("Line {} is left out, as a row of totals.", row.line));
      continue;
    }
    if (layout.names && !options.transpose) {
      file.names.emplace_back(unguard(row.fields[*layout.names]));
    }
    for (const std::size_t column : layout.columns) {
      const auto value = numbers.read(row.fields[column], row.line);
      if (!value || !std::isfinite(*value)) {
        refuse_cell(text, layout, row.line, count, column, row.fields[column]);
      }
      values.push_back(*value);
    }
  }
  if (values.empty()) text.fail("there is a header, but no points below it");
  if (options.transpose && !layout.header.empty()) {
    for (const auto column : layout.columns) {
      file.names.emplace_back(unguard(layout.header[column]));
    }
  }
  return file;
}

}  // namespace coterie::io
