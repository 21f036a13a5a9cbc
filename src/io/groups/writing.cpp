#include "io/groups/writing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/text/quoting.hpp"

namespace coterie::io {
namespace {

void append_list(std::string& out, const Group& group, Labels labels, char delimiter) {
  for (std::size_t i = 0; i < group.members.size(); ++i) {
    if (i > 0) (out += delimiter) += ' ';
    append_field(out, labels[group.members[i]], delimiter);
  }
}

}  // namespace

void append_members(std::string& out, const Group& group, Labels labels) {
  append_list(out, group, labels, ',');
}

void append_members_cell(std::string& out, const Group& group, Labels labels) {
  std::string members;
  append_list(members, group, labels, ';');
  append_cell(out, members, ',');
}

std::string table_number(double value) {
  if (value != std::trunc(value)) return rounded(value, std::chars_format::general, 10);
  std::string digits;
  append_number(digits, value);
  return digits;
}

void append_column(std::string& out, std::string_view text, std::size_t width) {
  out.append(width - std::min(width, text.size()), ' ').append(text).append("  ");
}

std::string json_number(double value) {
  return std::isfinite(value) ? fmt::format("{}", value) : "null";
}

void append_json_members(std::string& out, std::span<const Member> members, Labels labels) {
  out += '[';
  for (std::size_t i = 0; i < members.size(); ++i) {
    if (i > 0) (out += ',') += ' ';
    append_json_string(out, labels[members[i]]);
  }
  out += ']';
}

void append_weights(std::string& out, const Group& group) {
  out += "\"weight\": ";
  append_number(out, group.weight);
  if (group.confidence) {
    out += ", \"confidence\": ";
    append_number(out, *group.confidence);
  }
}

void append_array(std::string& out, std::string_view key, std::size_t count,
                  const AppendItem& append, std::size_t block) {
  out += fmt::format(",\n  \"{}\": [", key);
  append_each(out, count, append, block);
  if (out.ends_with(',')) out.replace(out.size() - 1, 1, "\n  ");
  out += ']';
}

void append_groups(std::string& out, std::string_view key, std::span<const Group> groups,
                   Labels labels) {
  append_array(out, key, groups.size(), [&](std::string& text, std::size_t i) {
    prefetch_after(groups, i, labels);
    (text += kOpenItem) += "\"members\": ";
    append_json_members(text, groups[i].members, labels);
    text += ", ";
    append_weights(text, groups[i]);
    text += kCloseItem;
  });
}

}  // namespace coterie::io
