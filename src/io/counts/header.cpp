#include "io/counts/header.hpp"

#include <algorithm>
#include <map>
#include <string>

#include "io/text/column_names.hpp"
#include "io/text/heading.hpp"
#include "io/text/numbers.hpp"

namespace coterie::io {
namespace {

constexpr std::size_t kMaxTitleRows = 20;

/// Whether the row has numbers wherever the data has. If the data has none, nothing is sure.
bool is_surely_data(const Row& row, const Shape& shape) {
  if (!row.fields.empty() && row.fields.back().starts_with('{')) return true;
  if (row.fields.size() < shape.width) return false;
  bool any = false;
  for (std::size_t column = 0; column < shape.width; ++column) {
    if (!shape.is_numeric(column)) continue;
    if (!is_number(row.fields[column])) return false;
    any = true;
  }
  return any;
}

/// Whether gene1, gene2 are the first of many members called so, not the names of columns.
bool stem_recurs(std::string_view name, std::span<const Row> later) {
  const std::string_view stem = name.substr(0, name.size() - 1);
  return std::ranges::any_of(later, [&](const Row& row) {
    return std::ranges::any_of(simplify_names(row.fields),
                               [&](const std::string& field) { return field.starts_with(stem); });
  });
}

bool names_members(std::span<const Row> rows, const Shape& shape,
                   const ReadCountsOptions& options) {
  const Row& row = rows.front();
  const auto names = simplify_names(row.fields);
  const auto is_given = [&](const std::string& name) {
    return !parse_index(name) && std::ranges::count(names, simplify_name(name)) > 0;
  };
  if (std::ranges::any_of(options.columns, is_given)) return true;
  if (row.fields.size() + 1 < shape.width) return false;
  if (!find_endpoint_columns(names).empty()) return true;
  const auto numbered = find_numbered_columns(names);
  if (numbered.empty() || std::ranges::any_of(row.fields, is_number)) return false;
  const std::string_view first = names[numbered[0]];
  if (find_weight_name(names) || shape.has_numbers()) return true;
  // Without a known stem it may be a pair, such as BRCA1 and BRCA2.
  return is_member_name(first.substr(0, first.size() - 1)) && !stem_recurs(first, rows.subspan(1));
}

/// pandas calls unnamed columns 0, 1, 2, after a blank for its index.
bool is_counting(const Row& row, const Shape& shape) {
  const std::size_t first = row.fields[0].empty() ? 1 : 0;
  for (std::size_t column = first; column < row.fields.size(); ++column) {
    if (parse_index(row.fields[column]) != column - first) return false;
  }
  return row.fields.size() == shape.width && shape.is_numeric(0) == (first == 1);
}

bool has_words_above_numbers(const Row& row, const Shape& shape) {
  if (std::ranges::any_of(row.fields, is_number)) return false;
  // R leaves out the name of its first column, but so does a row that lacks its weight.
  const bool from_r = row.fields.size() + 1 == shape.width && shape.width > 3;
  if (row.fields.size() < shape.width && !from_r) return false;
  bool any = false;
  for (std::size_t column = 0; column < row.fields.size(); ++column) {
    if (!shape.is_numeric(column + (from_r ? 1 : 0))) continue;
    const std::string name = simplify_name(row.fields[column]);
    if (column > 0 && (is_missing_value(name) || is_digit(name[0]))) return false;
    any = true;
  }
  return any;
}

}  // namespace

Shape::Shape(std::span<const Row> sample) {
  const auto rows = sample.subspan(sample.size() / 2);
  std::map<std::size_t, std::size_t> widths;
  std::vector<std::size_t> numbers;
  for (const Row& row : rows) {
    const std::size_t seen = ++widths[row.fields.size()];
    if (seen >= widths[width]) width = row.fields.size();
    numbers.resize(std::max(numbers.size(), row.fields.size()));
    for (std::size_t i = 0; i < row.fields.size(); ++i) {
      numbers[i] += is_number(row.fields[i]) ? 1 : 0;
    }
  }
  for (const std::size_t count : numbers) numeric.push_back(2 * count > rows.size());
}

std::optional<Header> find_named_header(std::span<const Row> sample,
                                        const ReadCountsOptions& options) {
  const Shape shape(sample);
  for (std::size_t i = 0; i < std::min(sample.size(), kMaxTitleRows); ++i) {
    if (is_surely_data(sample[i], shape)) {
      if (i > 0) break;  // the first row may be a title such as "Coauthor counts 2020"
    } else if (names_members(sample.subspan(i), shape, options)) {
      return Header{.row = i};
    } else if (i > 0 && !shape.has_numbers() && sample[i].fields.size() == shape.width) {
      break;
    }
  }
  return std::nullopt;
}

bool may_be_header(std::span<const Row> sample) {
  const auto names = simplify_names(sample[0].fields);
  const auto numbered = find_numbered_columns(names);
  if (Shape(sample).has_numbers() || sample.size() == 1) return false;
  return names == std::vector<std::string>{"u", "v"} || first_row_stands_out(sample) ||
         (!numbered.empty() && !stem_recurs(names[numbered[0]], sample.subspan(1)));
}

std::optional<Header> guess_header(std::span<const Row> sample, const ReadCountsOptions& options) {
  const Shape shape(sample);
  const auto order = static_cast<std::size_t>(options.order);
  std::optional<Header> header;
  for (std::size_t i = 0; i < std::min(sample.size(), kMaxTitleRows); ++i) {
    const Row& row = sample[i];
    if (sample.size() > 1 && is_counting(row, shape)) return Header{.row = i, .guessed = true};
    if (is_surely_data(row, shape)) break;
    if (row.fields.size() < order) continue;
    const auto names = simplify_names(row.fields);
    const auto weight = find_weight_name(names);
    if (weight && names.size() > order && std::ranges::none_of(row.fields, is_number) &&
        (shape.is_numeric(*weight) || sample.size() == 1)) {
      return Header{.row = i};
    }
    if (i == 0 && names[0] == "v1" && names[1] == "v2" &&
        !stem_recurs("v1", sample.subspan(i + 1))) {
      return Header{.row = i, .guessed = true};
    }
    if (i == 0 && !shape.has_numbers() && row.fields.size() == shape.width &&
        std::ranges::any_of(names, is_member_name)) {
      return Header{.row = i, .guessed = true};
    }
    if (has_words_above_numbers(row, shape)) header = Header{.row = i, .guessed = true};
  }
  return header;
}

}  // namespace coterie::io
