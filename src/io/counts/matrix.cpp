#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "io/counts/counts_builder.hpp"
#include "io/counts/formats.hpp"
#include "io/text/delimited.hpp"
#include "io/text/numbers.hpp"
#include "io/text/quoting.hpp"

namespace coterie::io {
namespace {

constexpr std::size_t kSampleRows = 12;

struct MatrixLayout {
  std::size_t skipped_rows = 0;          ///< Titles and the header.
  std::vector<std::string_view> header;  ///< The members' names, if a row gives them.
  bool row_labels = false;
};

bool is_cell(std::string_view field) {
  return field.empty() || field == "-" || field == "NA" || is_number(field);
}

bool holds_cells(const Row& row, std::size_t from) {
  return std::ranges::all_of(std::span(row.fields).subspan(from), is_cell);
}

/// Whether the names open the rows. Names that are words show it by two rows, so that a fault
/// further down is reported as a matrix's. Numbers might be an edge list, and must fit throughout.
bool name_the_rows(std::span<const std::string_view> names, std::span<const Row> rows, bool whole) {
  std::set<std::string_view> unseen(names.begin(), names.end());
  const auto is_named = [&](const Row& row) { return unseen.erase(row.fields[0]) == 1; };
  if (!std::ranges::all_of(names, is_number)) {
    return std::ranges::all_of(rows.first(2), is_named) &&
           (holds_cells(rows[0], 1) || holds_cells(rows[1], 1));
  }
  return (!whole || rows.size() == names.size()) && std::ranges::all_of(rows, [&](const Row& row) {
           return is_named(row) && holds_cells(row, 1);
         });
}

/// A header whose corner is blank, a word, or left out as R does.
std::optional<MatrixLayout> find_labelled(std::span<const Row> sample) {
  for (std::size_t at = 0; at + 2 < sample.size(); ++at) {
    std::span names(sample[at].fields);
    const auto rows = sample.subspan(at + 1);
    if (rows[0].fields.size() <= names.size()) {
      if (is_number(names[0])) continue;
      names = names.subspan(1);
    }
    if (name_the_rows(names, rows, sample.size() < kSampleRows)) {
      return MatrixLayout{
          .skipped_rows = at + 1, .header = {names.begin(), names.end()}, .row_labels = true};
    }
  }
  return std::nullopt;
}

/// Names above the columns alone, before the rows alone, or nowhere.
MatrixLayout find_unlabelled(std::span<const Row> sample) {
  if (!holds_cells(sample[0], 1)) return {.skipped_rows = 1, .header = sample[0].fields};
  return {.row_labels = !holds_cells(sample[0], 0)};
}

char delimiter_of(const Text& text, const ReadCountsOptions& options) {
  return options.delimiter ? *options.delimiter : find_delimiter(text);
}

/// The members in the order of the columns.
std::vector<Member> name_columns(const Text& text, char delimiter, const MatrixLayout& layout,
                                 LabelIndex& labels) {
  std::vector<Member> columns;
  const auto add = [&](std::string_view name) {
    columns.push_back(labels.add(unguard(name)));
    if (name.empty() || labels.size() < columns.size()) {
      text.fail(fmt::format("the matrix's name {} is empty or is used twice", excerpt(name)));
    }
  };
  for (const std::string_view name : layout.header) add(name);
  if (!columns.empty()) return columns;
  DelimitedReader reader(text, delimiter);
  for (Row row; reader.next(row);) {
    add(layout.row_labels ? std::string(row.fields[0]) : std::to_string(columns.size() + 1));
  }
  return columns;
}

}  // namespace

bool looks_like_matrix(const Text& text, const ReadCountsOptions& options) {
  if (options.order != 2 || !options.columns.empty()) return false;
  const char delimiter = delimiter_of(text, options);
  const auto is_matrix = [&](std::span<const Row> sample) {
    if (find_labelled(sample)) return true;
    const MatrixLayout layout = find_unlabelled(sample);
    const auto rows = sample.subspan(layout.skipped_rows);
    const std::size_t first = layout.row_labels ? 1 : 0;
    const std::size_t size = sample[0].fields.size() - first;
    // Without names on both sides, only symmetry tells a matrix from an edge list.
    for (std::size_t i = 0; i < rows.size(); ++i) {
      if (i >= size || rows[i].fields.size() != size + first || !holds_cells(rows[i], first)) {
        return false;
      }
      if (size == 3 && parse_number(rows[i].fields[first + i]) != 0) return false;
      for (std::size_t k = 0; k < i; ++k) {
        if (rows[i].fields[first + k] != rows[k].fields[first + i]) return false;
      }
    }
    DelimitedReader reader(text, delimiter);
    std::size_t count = 0;
    for (Row row; count <= size + 1 && reader.next(row);) ++count;
    return size > 2 && count == layout.skipped_rows + size;
  };
  return sample_passes(text, delimiter, kSampleRows, is_matrix);
}

CountsFile read_matrix(const Text& text, const ReadCountsOptions& options) {
  const char delimiter = delimiter_of(text, options);
  DelimitedReader sampler(text, delimiter);
  const auto sample = sampler.take(kSampleRows);
  if (sample.empty()) text.fail("there are only comments and blank rows");
  const MatrixLayout layout = find_labelled(sample).value_or(find_unlabelled(sample));
  const std::size_t first = layout.row_labels ? 1 : 0;

  CountsBuilder builder(text, options);
  const auto columns = name_columns(text, delimiter, layout, builder.labels());
  std::vector<bool> seen(columns.size());
  NumberReader numbers(text, delimiter, {.begin = first}, options.decimal);
  DelimitedReader reader(text, delimiter);
  reader.take(layout.skipped_rows);
  Member count = 0;
  for (Row row; reader.next(row); ++count) {
    const Member member = layout.row_labels ? builder.labels().add(unguard(row.fields[0])) : count;
    if (member >= seen.size() || seen[member] || row.fields.size() > first + columns.size()) {
      text.fail(row.line, fmt::format("this row does not fit a square matrix of {} members, named "
                                      "alike on both sides",
                                      columns.size()));
    }
    seen[member] = true;
    for (Member column = 0; first + column < row.fields.size(); ++column) {
      const std::string_view cell = row.fields[first + column];
      const auto value = cell.empty() ? 0 : numbers.read(cell, row.line);
      if (!value && column != member) {
        text.fail(row.line, fmt::format("{} in column {} is not a number", excerpt(cell),
                                        first + column + 1));
      }
      if (value.value_or(0) != 0) builder.add_pair(member, column, value, row.line);
    }
  }
  if (count < columns.size()) {
    text.fail(fmt::format("the matrix has {} columns, but only {} rows", columns.size(), count));
  }
  return std::move(builder).finish();
}

}  // namespace coterie::io
