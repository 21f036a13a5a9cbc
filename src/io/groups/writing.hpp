#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "coterie/counts.hpp"
#include "io/text/append_each.hpp"

// The pieces that the writers of groups share.
namespace coterie::io {

using Labels = std::span<const std::string>;

/// Labels lie far apart, so a writer at `index` asks for those of the groups to come. GCC drops
/// calls to a function that only prefetches, unless it is inlined first.
template <class Items, class GroupOf = std::identity>
[[gnu::always_inline]] inline void prefetch_after(const Items& items, std::size_t index,
                                                  Labels labels, GroupOf group_of = {}) {
  constexpr std::size_t kAhead = 4;
  if (index + (2 * kAhead) >= items.size()) return;
  __builtin_prefetch(std::invoke(group_of, items[index + (2 * kAhead)]).members.data());
  for (const Member member : std::invoke(group_of, items[index + kAhead]).members) {
    __builtin_prefetch(&labels[member]);
  }
}

/// The members as the last column of a table.
void append_members(std::string& out, const Group& group, Labels labels);
/// The members in one cell of CSV, where a spreadsheet cannot take 007 for a number or SEPT2 for a
/// date.
void append_members_cell(std::string& out, const Group& group, Labels labels);
/// Ten digits hide a solver's rounding, and whole numbers stay exact.
[[nodiscard]] std::string table_number(double value);
/// A table's cell, aligned to the right.
void append_column(std::string& out, std::string_view text, std::size_t width);

[[nodiscard]] std::string json_number(double value);
void append_json_members(std::string& out, std::span<const Member> members, Labels labels);
/// The group's weight and confidence, as fields of a JSON object.
void append_weights(std::string& out, const Group& group);

/// Opens and closes an object in an array that `append_array` writes, on a line of its own.
inline constexpr std::string_view kOpenItem = "\n    {";
inline constexpr std::string_view kCloseItem = "},";
/// A further field of a JSON object: an array of the objects that `append` gives for each index.
void append_array(std::string& out, std::string_view key, std::size_t count,
                  const AppendItem& append, std::size_t block = kItemsPerTask);
/// The same, with an object for each group.
void append_groups(std::string& out, std::string_view key, std::span<const Group> groups,
                   Labels labels);

}  // namespace coterie::io
