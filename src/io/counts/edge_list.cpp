#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "io/counts/counts_builder.hpp"
#include "io/counts/formats.hpp"
#include "io/counts/layout.hpp"
#include "io/text/delimited.hpp"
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

class EdgeListReader {
 public:
  EdgeListReader(const Text& text, const ReadCountsOptions& options)
      : text_(text),
        options_(options),
        layout_(find_layout(text, options)),
        numbers_(text, layout_.delimiter,
                 {.begin = layout_.weight.value_or(0), .end = layout_.weight.value_or(0) + 1},
                 options.decimal),
        builder_(text, options),
        min_width_(std::ranges::max(layout_.members) + 1),
        members_(layout_.members.size()) {}

  CountsFile read() && {
    const std::size_t lines = std::ranges::count(text_.content, '\n') + 1;
    builder_.reserve(std::min(lines, text_.content.size() / members_.size()));
    DelimitedReader reader(text_, layout_.delimiter);
    const std::vector<Row> skipped = reader.take(layout_.skipped_rows);
    for (auto rows = read_ahead(reader); !rows.empty(); rows = read_ahead(reader)) {
      for (const Row& row : rows) {
        // Files joined end to end repeat their header.
        if (!skipped.empty() && row.fields == skipped.back().fields) continue;
        if (!row.marked || !is_terse_comment(row)) add(row);
      }
    }
    check_marks();
    check_skipped(skipped);
    if (layout_.weight && *layout_.weight < layout_.names.size()) {
      const std::string& name = layout_.names[*layout_.weight];
      if (simplify_name(name) != "weight" && options_.weight.empty()) {
        builder_.note(fmt::format("The weights are column {}.", excerpt(name)));
      }
    }
    return std::move(builder_).finish();
  }

 private:
  /// The next few rows, with their labels on the way from memory.
  std::span<const Row> read_ahead(DelimitedReader& reader) {
    std::size_t count = 0;
    coming_labels_.clear();
    for (; count < batch_.size() && reader.next(batch_[count]); ++count) {
      if (batch_[count].fields.size() < min_width_) continue;
      for (const std::size_t column : layout_.members)
        coming_labels_.push_back(batch_[count].fields[column]);
    }
    builder_.labels().prefetch(coming_labels_);
    return std::span(batch_).first(count);
  }

  [[nodiscard]] bool has_weight(const Row& row) const {
    return layout_.weight && *layout_.weight < row.fields.size() &&
           !row.fields[*layout_.weight].empty();
  }

  /// "#note" is a comment if it cannot be a row. One that can is remembered for check_marks.
  bool is_terse_comment(const Row& row) {
    if (marked_members_) return false;
    if (row.fields.size() < min_width_ || row.fields.size() > layout_.max_width) return true;
    if (has_weight(row) && !row.fields.back().starts_with('{') &&
        !is_number(row.fields[*layout_.weight])) {
      return true;
    }
    if (marked_line_ == 0) marked_line_ = row.line;
    return false;
  }

  void check_marks() const {
    if (marked_line_ == 0 || marked_members_ || layout_.skipped_rows > 0) return;
    text_.fail(marked_line_,
               "this could be a comment or a member's name. Put a space after the mark of a "
               "comment; for a name, quote it or give the file a header");
  }

  /// A title or a guessed header that names members was a faulty row.
  void check_skipped(const std::vector<Row>& skipped) {
    if (options_.header) return;
    if (layout_.doubtful_line != 0 && first_row_uses_ == members_.size()) {
      text_.fail(layout_.doubtful_line,
                 "this could be a header or a pair. Say which with --header yes or --header no");
    }
    for (const Row& row : skipped) {
      if (row.fields.size() < min_width_) continue;
      const auto is_member = [&](std::size_t i) {
        return builder_.labels().contains(row.fields[i]);
      };
      const bool is_header = &row == &skipped.back();
      if (is_header && !layout_.header_guessed && layout_.weight) continue;
      if (is_header ? std::ranges::any_of(layout_.members, is_member)
                    : std::ranges::all_of(layout_.members, is_member)) {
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
      if (field.empty() && (options_.weight.empty() || options_.weight == "none"))
        return std::nullopt;
      if (field.empty())
        text_.fail(row.line, fmt::format("there is no attribute {}", excerpt(options_.weight)));
    }
    const auto weight = numbers_.read(field, row.line);
    if (!weight) text_.fail(row.line, fmt::format("the weight {} is not a number", excerpt(field)));
    return weight;
  }

  void add(const Row& row) {
    if (row.fields.size() < min_width_) {
      text_.fail(row.line,
                 fmt::format("a row needs {} members, but this one stops after {}{}",
                             members_.size(), excerpt(row.fields.back()),
                             builder_.labels().size() == 0 ? ". Open a title with \"# \"" : ""));
    }
    if (row.fields.size() > layout_.max_width) {
      text_.fail(row.line, fmt::format("there are {} fields, but at most {} are expected. Put "
                                       "quotes around a field that holds the delimiter",
                                       row.fields.size(), layout_.max_width));
    }
    for (std::size_t i = 0; i < members_.size(); ++i) {
      std::string_view label = row.fields[layout_.members[i]];
      if (label.empty()) {
        text_.fail(row.line,
                   fmt::format("the member in column {} is empty", layout_.members[i] + 1));
      }
      if (label[0] == '\'') label = unguard(label);
      marked_members_ |= i > 0 && (label[0] == '#' || label[0] == '%');
      members_[i] = builder_.labels().add(label);
      first_row_uses_ += members_[i] < members_.size() ? 1 : 0;
    }
    builder_.add(members_, read_weight(row), row.line);
  }

  const Text& text_;
  const ReadCountsOptions& options_;
  Layout layout_;
  NumberReader numbers_;
  CountsBuilder builder_;
  std::size_t min_width_;
  std::vector<Member> members_;
  std::array<Row, 16> batch_;
  std::vector<std::string_view> coming_labels_;
  std::size_t first_row_uses_ = 0;  ///< How often the members of the first row have occurred.
  std::size_t marked_line_ = 0;
  bool marked_members_ = false;  ///< Names like #tag have been seen where no comment could start.
};

}  // namespace

CountsFile read_edge_list(const Text& text, const ReadCountsOptions& options) {
  return EdgeListReader(text, options).read();
}

}  // namespace coterie::io
