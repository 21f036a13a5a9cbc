#include "coterie/io/tidy.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "coterie/error.hpp"
#include "io/counts/columns.hpp"
#include "io/counts/counts_builder.hpp"
#include "io/groups/groups_builder.hpp"

namespace coterie::io {
namespace {

/// Numbers the labels in their order. One that is taken gets its number added.
LabelIndex index_apart(std::vector<std::string>& labels) {
  const std::vector<std::string_view> views(labels.begin(), labels.end());
  if (std::ranges::any_of(
          views, [](auto label) { return label.empty() || std::ranges::count(label, 0) > 0; })) {
    throw InputError("a member's name is empty or holds a zero byte");
  }
  LabelIndex index;
  std::vector<Member> numbers;
  index.add(views, numbers);
  if (index.size() == labels.size()) return index;
  index = {};
  for (Member member = 0; member < labels.size(); ++member) {
    while (index.add(labels[member]) != member) labels[member] += fmt::format(" ({})", member);
  }
  return index;
}

void check_members(std::span<const Member> members, std::size_t labels) {
  if (std::ranges::any_of(members, [&](Member member) { return member >= labels; })) {
    throw InputError("members must be indices of labels");
  }
}

}  // namespace

Tidied<CountsFile> tidy_counts(Counts rows, const ReadCountsOptions& options, std::string_view name,
                               std::string_view place) {
  if (rows.order < 2 || rows.order != options.order) {
    throw InputError(fmt::format("{}: a row has {} members, but needs {}", name, rows.order,
                                 std::max(options.order, 2)));
  }
  if (!rows.weights.empty() && rows.weights.size() != rows.rows()) {
    throw InputError(
        fmt::format("{}: {} weights for {} rows", name, rows.weights.size(), rows.rows()));
  }
  check_members(rows.members, rows.labels.size());
  CountsBuilder builder({.name = name}, options, place);
  builder.labels() = index_apart(rows.labels);
  builder.reserve(rows.rows());
  std::size_t row = 0;
  try {
    for (; row < rows.rows(); ++row) {
      builder.add(rows.row(row),
                  rows.weights.empty() ? std::nullopt : std::optional(rows.weights[row]), row);
    }
  } catch (const InputError& error) {  // a place in memory is harder to find than a line
    std::vector<std::string> names;
    for (const Member member : rows.row(row)) names.push_back(excerpt(rows.labels[member]));
    throw InputError(fmt::format("{} ({})", error.what(), fmt::join(names, " and ")));
  }
  return std::move(builder).finish_with_origin();
}

Tidied<GroupList> tidy_groups(GroupList list) {
  GroupsBuilder builder;
  builder.labels() = index_apart(list.labels);
  for (const Group& group : list.groups) {
    check_members(group.members, list.labels.size());
    if (!std::isfinite(group.weight)) {
      throw InputError(
          fmt::format("a group has weight {}, but must have a finite one", group.weight));
    }
    builder.add(group);
  }
  return std::move(builder).finish_with_origin();
}

TableColumns find_columns(std::vector<std::string> header,
                          std::span<const std::vector<std::string>> rows,
                          const ReadCountsOptions& options, std::string_view name) {
  const Text text{.name = name};
  if (rows.empty()) text.fail("there are no rows");
  std::vector<Row> sample;
  for (const auto& row : rows) {
    sample.push_back({.line = sample.size(), .fields = {row.begin(), row.end()}});
  }
  const std::size_t width = rows[0].size();
  if (options.order < 2 || std::cmp_less(width, options.order)) {
    text.fail(fmt::format("there are {} columns, but the order is {}", width, options.order));
  }
  Layout layout{.names = std::move(header)};
  choose_columns(text, sample, options, layout);
  if (std::ranges::max(layout.members) >= width) text.fail("a column of members is empty");
  if (layout.weight >= width) layout.weight.reset();
  return {.members = std::move(layout.members), .weight = layout.weight};
}

}  // namespace coterie::io
