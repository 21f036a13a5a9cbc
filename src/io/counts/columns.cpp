#include "io/counts/columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "io/counts/header.hpp"
#include "io/text/column_names.hpp"
#include "io/text/numbers.hpp"
#include "io/text/syntax.hpp"

namespace coterie::io {
namespace {

class ColumnChooser {
 public:
  ColumnChooser(const Text& text, std::span<const Row> data, const ReadCountsOptions& options,
                Layout& layout)
      : text_(text), data_(data), shape_(data), options_(options), layout_(layout) {
    for (const auto& name : layout.names) names_.push_back(simplify_name(name));
  }

  void choose() {
    const bool weight_given = !options_.weight.empty();
    if (weight_given && options_.weight != "none" && !ends_in_dictionary()) {
      layout_.weight = column_called(options_.weight);
    }
    for (const auto& name : options_.columns) layout_.members.push_back(column_called(name));
    if (layout_.members.empty()) {
      find_members();
      refuse_mixed_spellings();
    }
    if (ends_in_dictionary()) {
      layout_.weight = std::ranges::max(layout_.members) + 1;
    } else if (!weight_given) {
      find_weight();
    }
    std::set<std::size_t> used(layout_.members.begin(), layout_.members.end());
    if (used.size() < layout_.members.size() ||
        used.contains(layout_.weight.value_or(kMaxFields))) {
      text_.fail("--columns and --weight name the same column twice");
    }
    layout_.max_width = std::max(*used.rbegin(), layout_.weight.value_or(0)) + 1;
    if (!ends_in_dictionary()) layout_.max_width = std::max(layout_.max_width, width());
    if (names_.empty() && !options_.columns.empty()) layout_.max_width = kMaxFields;
  }

 private:
  [[nodiscard]] std::size_t order() const { return options_.order; }
  [[nodiscard]] std::size_t width() const { return names_.empty() ? shape_.width : names_.size(); }
  [[nodiscard]] bool ends_in_dictionary() const {
    return data_[0].fields.size() > order() &&
           (opens_dictionary(data_[0].fields.back()) || data_[0].fields.back() == "{}");
  }

  [[nodiscard]] std::string list_names() const {
    std::string list;
    for (std::size_t i = 0; i < std::min<std::size_t>(names_.size(), 20); ++i) {
      list += (i == 0 ? "The header has " : ", ") + excerpt(layout_.names[i]);
    }
    return list.empty() ? "There is no header" : list;
  }

  [[nodiscard]] std::size_t column_called(const std::string& name) const {
    if (const auto number = parse_index(name); number && *number >= 1 && *number <= width()) {
      return *number - 1;
    }
    const std::size_t exact = std::ranges::find(layout_.names, name) - layout_.names.begin();
    const std::size_t similar = std::ranges::find(names_, simplify_name(name)) - names_.begin();
    if (similar == names_.size()) {
      text_.fail(fmt::format("there is no column {}. {}", excerpt(name), list_names()));
    }
    return exact < names_.size() ? exact : similar;
  }

  /// The columns that hold something and have no part yet.
  [[nodiscard]] std::vector<std::size_t> free_columns() const {
    std::vector<std::size_t> columns;
    for (std::size_t i = 0; i < width(); ++i) {
      const auto filled = [i](const Row& row) {
        return i < row.fields.size() && !row.fields[i].empty();
      };
      const bool index = !names_.empty() && is_index_name(names_[i]) && shape_.is_numeric(i);
      const bool taken = layout_.weight == i || std::ranges::count(layout_.members, i) > 0;
      if (!index && !taken && std::ranges::any_of(data_, filled)) columns.push_back(i);
    }
    return columns;
  }

  void find_members() {
    auto columns = find_endpoint_columns(names_);
    if (columns.empty()) columns = find_numbered_columns(names_);
    if (!columns.empty() && columns.size() != order()) {
      text_.fail(
          fmt::format("the header names {0} members in a row, but the order is {1}. Use "
                      "--order {0}, or pick columns with --columns",
                      columns.size(), order()));
    }
    if (columns.empty()) {
      columns = free_columns();
      if (const auto weight = find_weight_name(names_);
          weight && options_.weight.empty() && columns.size() > order()) {
        layout_.weight = weight;
        std::erase(columns, *weight);
      }
      const std::size_t wanted = order() + (layout_.weight ? 0 : 1);
      if (columns.size() > wanted && !names_.empty() && names_[columns[0]] == "id") {
        columns.erase(columns.begin());
      }
      if (columns.size() > wanted && !ends_in_dictionary()) {
        if (!names_.empty() && names_[0].empty() && !shape_.is_numeric(0)) {
          text_.fail(data_[0].line,
                     "this looks like a matrix, but its rows and columns are not named alike");
        }
        text_.fail(data_[0].line,
                   fmt::format("there are {} fields, where {} members and a weight are expected. "
                               "Pick them with --columns and --weight, use --order for larger "
                               "subsets, or quote names with spaces. {}",
                               width(), order(), list_names()));
      }
      if (const auto weight = find_weight_name(names_);
          weight && columns.size() == order() && options_.weight.empty() &&
          std::ranges::count(columns, *weight) > 0 && shape_.is_numeric(*weight)) {
        text_.fail(fmt::format("a member's column is missing, or else name it with --columns. {}",
                               list_names()));
      }
      // Rows with too few fields are reported as they are read.
      while (columns.size() < order()) columns.push_back(columns.empty() ? 0 : columns.back() + 1);
      columns.resize(order());
    }
    layout_.members = columns;
  }

  /// pandas writes 7 as 7.0 throughout a column that has ever held a NaN.
  void refuse_mixed_spellings() const {
    const auto any_column_has = [&](std::string_view ending) {
      return std::ranges::any_of(layout_.members, [&](std::size_t i) {
        return std::ranges::all_of(data_, [&](const Row& row) {
          return i < row.fields.size() && row.fields[i].ends_with(ending) &&
                 parse_index(row.fields[i].substr(0, row.fields[i].size() - ending.size()));
        });
      });
    };
    if (!any_column_has("") || !any_column_has(".0")) return;
    text_.fail(data_[0].line,
               "one column writes its members like 7 and another like 7.0. Write them alike, or "
               "keep them apart by giving --columns");
  }

  /// Rows like "a 1.5" have lost a member's column, or a delimiter.
  void refuse_fractions_as_members() const {
    const std::size_t last = layout_.members.back();
    if (shape_.is_numeric(layout_.members[0]) || !shape_.is_numeric(last)) return;
    for (const Row& row : data_) {
      if (row.fields.size() != last + 1 || !is_number(row.fields[last]) ||
          parse_index(row.fields[last])) {
        continue;
      }
      text_.fail(row.line, fmt::format("{} looks like a weight, so a member is missing. If it is a "
                                       "member, use --weight none",
                                       excerpt(row.fields[last])));
    }
  }

  void find_weight() {
    auto columns = free_columns();
    if (names_.empty()) {
      if (options_.columns.empty()) {
        if (columns.empty()) refuse_fractions_as_members();
        layout_.weight = columns.empty() ? layout_.members.back() + 1 : columns[0];
        return;
      }
    } else {
      auto free_names = names_;
      for (const std::size_t column : layout_.members) {
        if (column < free_names.size()) free_names[column].clear();
      }
      layout_.weight = find_weight_name(free_names);
      if (layout_.weight) return;
      std::erase_if(columns, [&](std::size_t i) { return is_never_weight_name(names_[i]); });
    }
    std::erase_if(columns, [&](std::size_t i) {
      return std::ranges::none_of(
          data_, [i](const Row& row) { return i < row.fields.size() && is_number(row.fields[i]); });
    });
    if (columns.size() > 1) {
      text_.fail(
          fmt::format("several columns could hold the weight. Pick one with --weight, or "
                      "use --weight none. {}",
                      list_names()));
    }
    if (!columns.empty()) layout_.weight = columns[0];
  }

  const Text& text_;
  std::span<const Row> data_;
  Shape shape_;
  const ReadCountsOptions& options_;
  Layout& layout_;
  std::vector<std::string> names_;
};

}  // namespace

void choose_columns(const Text& text, std::span<const Row> data, const ReadCountsOptions& options,
                    Layout& layout) {
  ColumnChooser(text, data, options, layout).choose();
}

}  // namespace coterie::io
