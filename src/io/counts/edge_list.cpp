#include <fmt/format.h>

#include <algorithm>

#include "io/counts/counts_builder.hpp"
#include "io/counts/formats.hpp"
#include "io/counts/layout.hpp"
#include "io/text/delimited.hpp"
#include "io/text/in_parts.hpp"
#include "io/text/numbers.hpp"
#include "io/text/quoting.hpp"

namespace coterie::io {
namespace {

/// The value of a key in a Python dictionary such as {'weight': np.float64(2.0)}; empty if absent.
std::string_view dictionary_value(std::string_view dictionary, std::string_view key) {
  const std::string pattern =
      fmt::format("{0}{1}{0}:", dictionary[1], key);  // either kind of quote
  const auto at = dictionary.find(pattern);
  if (at == std::string_view::npos) return {};
  std::string_view value = dictionary.substr(at + pattern.size());
  value = trim(value.substr(0, value.find_first_of(",})")));
  if (value.starts_with("np.")) value.remove_prefix(value.find('(') + 1);
  return value;
}

/// A generous guess, from the length of the last ones.
std::size_t guess_lines(std::string_view text) {
  const std::string_view end = text.substr(text.size() - std::min<std::size_t>(text.size(), 4096));
  return 2 * (std::ranges::count(end, '\n') + 1) * (1 + (text.size() / (end.size() + 1)));
}

/// What every part of an edge list is read by.
struct EdgeList {
  const Text& text;
  const ReadCountsOptions& options;
  const Layout& layout;
  std::span<const Row> opening;  ///< The titles, the header, and the first row below them.
  NumberReader& numbers;
};

class PartReader {
 public:
  explicit PartReader(const EdgeList& file)
      : text_(file.text),
        options_(file.options),
        layout_(file.layout),
        opening_(file.opening),
        numbers_(file.numbers),
        builder_(text_, options_),
        min_width_(std::ranges::max(layout_.members) + 1),
        labels_(order()) {}

  void read(DelimitedReader& reader) {
    builder_.reserve(std::min(guess_lines(reader.rest()), reader.rest().size() / order()));
    for (Row row; reader.next(row);) {
      // Files joined end to end repeat their header.
      if (!skipped().empty() && row.fields == skipped().back().fields) continue;
      if (!row.marked || !is_terse_comment(row)) add(row);
    }
    builder_.number_labels();
  }

  void append(PartReader&& later) {
    if (marked_members_ && later.any_terse_comment_) text_.fail("a comment may be a faulty row");
    if (marked_line_ == 0) marked_line_ = later.marked_line_;
    marked_members_ |= later.marked_members_;
    builder_.append(std::move(later.builder_));
  }

  CountsFile finish() && {
    check_marks();
    if (!options_.header) check_opening();
    if (layout_.weight && *layout_.weight < layout_.names.size()) {
      const std::string& name = layout_.names[*layout_.weight];
      if (simplify_name(name) != "weight" && options_.weight.empty()) {
        builder_.note(fmt::format("The weights are column {}.", excerpt(name)));
      }
    }
    return std::move(builder_).finish();
  }

 private:
  [[nodiscard]] std::size_t order() const { return layout_.members.size(); }
  [[nodiscard]] std::span<const Row> skipped() const {
    return opening_.first(layout_.skipped_rows);
  }

  [[nodiscard]] bool has_weight(const Row& row) const {
    return layout_.weight && *layout_.weight < row.fields.size() &&
           !row.fields[*layout_.weight].empty();
  }

  /// "#note" is a comment if it cannot be a row. One that can is remembered for check_marks.
  bool is_terse_comment(const Row& row) {
    if (marked_members_) return false;
    const bool is_comment = row.fields.size() < min_width_ ||
                            row.fields.size() > layout_.max_width ||
                            (has_weight(row) && !row.fields.back().starts_with('{') &&
                             !is_number(row.fields[*layout_.weight]));
    any_terse_comment_ |= is_comment;
    if (!is_comment && marked_line_ == 0) marked_line_ = row.line;
    return is_comment;
  }

  void check_marks() const {
    if (marked_line_ == 0 || marked_members_ || layout_.skipped_rows > 0) return;
    text_.fail(marked_line_,
               "this could be a comment or a member's name. Put a space after the mark of a "
               "comment; for a name, quote it or give the file a header");
  }

  /// How many of the row's members are in more than `rows` rows of the data.
  [[nodiscard]] std::size_t members_seen(const Row& row, std::size_t rows) const {
    return std::ranges::count_if(layout_.members, [&](std::size_t i) {
      return i < row.fields.size() && builder_.rows_with(row.fields[i]) > rows;
    });
  }

  /// A title or a guessed header that names members was a faulty row, and a doubtful row whose
  /// members never return may be a header.
  void check_opening() const {
    if (layout_.first_row_doubtful && members_seen(opening_[0], 1) == 0) {
      text_.fail(opening_[0].line,
                 "this could be a header or a pair. Say which with --header yes or --header no");
    }
    for (const Row& row : skipped()) {
      const bool is_header = &row == &skipped().back();
      if (row.fields.size() < min_width_) continue;
      if (is_header && !layout_.header_guessed && layout_.weight) continue;
      if (members_seen(row, 0) >= (is_header ? 1 : order())) {
        text_.fail(row.line,
                   "this row names members, but otherwise looks like a header or a title. Give it "
                   "a number as its weight, or say which it is with --header yes or --header no");
      }
    }
  }

  std::optional<double> read_weight(const Row& row) {
    if (!layout_.weight || !has_weight(row)) return std::nullopt;
    std::string_view field = row.fields[*layout_.weight];
    if (field.starts_with('{') && field.ends_with('}')) {
      const std::string_view dictionary = field;
      field = dictionary_value(dictionary, options_.weight.empty() ? "weight" : options_.weight);
      for (const char* key : {"count", "value"}) {
        if (field.empty() && options_.weight.empty()) field = dictionary_value(dictionary, key);
      }
      if (field.empty() && (options_.weight.empty() || options_.weight == "none")) {
        return std::nullopt;
      }
      if (field.empty()) {
        text_.fail(row.line, fmt::format("there is no attribute {}", excerpt(options_.weight)));
      }
    }
    const auto weight = numbers_.read(field, row.line);
    if (!weight) text_.fail(row.line, fmt::format("the weight {} is not a number", excerpt(field)));
    return weight;
  }

  void add(const Row& row) {
    if (row.fields.size() < min_width_) {
      text_.fail(row.line, fmt::format("a row needs {} members, but this one stops after {}{}",
                                       order(), excerpt(row.fields.back()),
                                       builder_.empty() ? ". Open a title with \"# \"" : ""));
    }
    if (row.fields.size() > layout_.max_width) {
      text_.fail(row.line, fmt::format("there are {} fields, but at most {} are expected. Put "
                                       "quotes around a field that holds the delimiter",
                                       row.fields.size(), layout_.max_width));
    }
    for (std::size_t i = 0; i < order(); ++i) {
      std::string_view label = row.fields[layout_.members[i]];
      if (label.empty()) {
        text_.fail(row.line,
                   fmt::format("the member in column {} is empty", layout_.members[i] + 1));
      }
      if (label[0] == '\'') label = unguard(label);
      marked_members_ |= i > 0 && (label[0] == '#' || label[0] == '%');
      labels_[i] = label;
    }
    builder_.add(labels_, read_weight(row), row.line);
  }

  const Text& text_;
  const ReadCountsOptions& options_;
  const Layout& layout_;
  std::span<const Row> opening_;
  NumberReader& numbers_;
  CountsBuilder builder_;
  std::size_t min_width_;
  std::vector<std::string_view> labels_;  ///< Of the row at hand.
  bool any_terse_comment_ = false;
  std::size_t marked_line_ = 0;
  bool marked_members_ = false;  ///< Names like #tag have been seen where no comment could start.
};

}  // namespace

CountsFile read_edge_list(const Text& text, const ReadCountsOptions& options) {
  const Layout layout = find_layout(text, options);
  const std::size_t weight = layout.weight.value_or(0);
  NumberReader numbers(text, layout.delimiter, {.begin = weight, .end = weight + 1},
                       options.decimal);
  DelimitedReader sampler(text, layout.delimiter);
  const std::vector<Row> opening = sampler.take(layout.skipped_rows + 1);
  DelimitedReader reader(text, layout.delimiter);
  reader.take(layout.skipped_rows);
  const auto read_part = [&](DelimitedReader& rows) {
    PartReader part({text, options, layout, opening, numbers});
    part.read(rows);
    return part;
  };
  return read_in_parts(reader, read_part, [](PartReader all) { return std::move(all).finish(); });
}

}  // namespace coterie::io
