#include "io/counts/layout.hpp"

#include <algorithm>
#include <set>

#include "io/counts/columns.hpp"
#include "io/counts/header.hpp"
#include "io/text/column_names.hpp"
#include "io/text/delimited.hpp"
#include "io/text/numbers.hpp"

namespace coterie::io {
namespace {

constexpr std::size_t kSampleRows = 100;

char choose_delimiter(const Text& text, const ReadCountsOptions& options) {
  if (options.delimiter) return *options.delimiter;
  const auto order = static_cast<std::size_t>(options.order);
  const char usual = find_delimiter(text);
  const auto has_named_header = [&](std::span<const Row> sample) {
    return Shape(sample).width >= order && find_named_header(sample, options);
  };
  if (sample_passes(text, usual, kSampleRows, has_named_header)) return usual;
  for (const char delimiter : kDelimiters) {
    if (delimiter != usual && sample_passes(text, delimiter, kSampleRows, has_named_header)) {
      return delimiter;
    }
  }
  // In "a b 1,5" and "a b<tab>2" the stronger delimiter only splits off a number.
  const auto ends_in_number = [](std::size_t width) {
    return [width](std::span<const Row> sample) {
      return std::ranges::all_of(sample.subspan(sample.size() > 1 ? 1 : 0), [&](const Row& row) {
        return row.fields.size() == width && is_number(row.fields.back());
      });
    };
  };
  const bool spaced = usual != kSpaces &&
                      sample_passes(text, usual, kSampleRows, ends_in_number(2)) &&
                      sample_passes(text, kSpaces, kSampleRows, ends_in_number(order + 1));
  return spaced ? kSpaces : usual;
}

std::optional<Header> choose_header(std::span<const Row> sample, const ReadCountsOptions& options) {
  if (options.header == false) return std::nullopt;
  auto header = find_named_header(sample, options);
  if (!header) header = guess_header(sample, options);
  if (options.header == true) return Header{.row = header ? header->row : 0};
  return header;
}

/// Whether the field that the header lacks is R's row name: a quoted number, or a count from 1.
bool has_row_names(std::span<const Row> data, const Shape& shape) {
  constexpr std::size_t kConvincingRows = 10;
  std::set<std::string_view> seen;
  const auto is_quoted_name = [&](const Row& row) {
    return row.quoted && seen.insert(row.fields[0]).second;
  };
  const bool convincing = shape.width > 3 || !shape.is_numeric(2) || data.size() >= kConvincingRows;
  if (shape.is_numeric(0) && std::ranges::all_of(data, is_quoted_name)) return true;
  std::size_t count = 0;
  return convincing && std::ranges::all_of(data, [&](const Row& row) {
           return parse_index(row.fields[0]) == ++count;
         });
}

/// SNAP and NumPy name the columns in the last comment above the data.
std::vector<std::string> names_in_comment(const Text& text, char delimiter, std::size_t width) {
  DelimitedReader reader(text, delimiter);
  Row row;
  reader.next(row);
  if (reader.last_comment().find('"') != std::string_view::npos) return {};
  DelimitedReader comment({.name = text.name, .content = reader.last_comment()}, delimiter);
  if (!comment.next(row) || row.fields.size() != width) return {};
  const auto names = simplify_names(row.fields);
  if (find_endpoint_columns(names).empty() && find_numbered_columns(names).empty()) return {};
  return {row.fields.begin(), row.fields.end()};
}

}  // namespace

Layout find_layout(const Text& text, const ReadCountsOptions& options) {
  Layout layout;
  layout.delimiter = choose_delimiter(text, options);
  DelimitedReader reader(text, layout.delimiter);
  const std::vector<Row> sample = reader.take(kSampleRows);
  if (sample.empty()) text.fail("there are only comments and blank rows");

  const auto header = choose_header(sample, options);
  layout.skipped_rows = header ? header->row + 1 : 0;
  const auto data = std::span(sample).subspan(layout.skipped_rows);
  if (data.empty()) text.fail("there is a header, but no rows below it");
  const Shape shape(data);
  if (header) {
    const auto& fields = sample[header->row].fields;
    layout.names.assign(fields.begin(), fields.end());
    layout.header_guessed = header->guessed;
    if (shape.width == fields.size() + 1 && has_row_names(data, shape)) {
      layout.names.insert(layout.names.begin(), "");
    }
  } else if (options.header != false) {
    layout.first_row_doubtful = may_be_header(sample);
    layout.names = names_in_comment(text, layout.delimiter, shape.width);
  }
  choose_columns(text, data, options, layout);
  return layout;
}

}  // namespace coterie::io
