#include "io/groups/writing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/text/quoting.hpp"

namespace coterie::io {

void append_members(std::string& out, const Group& group, Labels labels, char delimiter) {
  // A group's labels lie far apart, so the waits for memory should overlap.
  for (const Member member : group.members) __builtin_prefetch(&labels[member]);
  for (std::size_t i = 0; i < group.members.size(); ++i) {
    if (i > 0) (out += delimiter) += ' ';
    append_field(out, labels[group.members[i]], delimiter);
  }
}

std::string table_number(double value) {
  if (value != std::trunc(value)) return fmt::format("{:.10g}", value);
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

void begin_item(std::string& out) { out += out.back() == '[' ? "\n    " : ",\n    "; }
void end_array(std::string& out) { out += out.back() == '[' ? "]" : "\n  ]"; }

void append_weights(std::string& out, const Group& group) {
  out += "\"weight\": ";
  append_number(out, group.weight);
  if (group.confidence) {
    out += ", \"confidence\": ";
    append_number(out, *group.confidence);
  }
}

std::string json_members(std::span<const Member> members, Labels labels) {
  std::string out = "[";
  for (const Member member : members) {
    if (out.size() > 1) out += ", ";
    append_json_string(out, labels[member]);
  }
  return out += ']';
}

void append_groups(std::string& out, std::string_view key, std::span<const Group> groups,
                   Labels labels) {
  out += fmt::format(",\n  \"{}\": [", key);
  for (const Group& group : groups) {
    begin_item(out);
    out += "{\"members\": " + json_members(group.members, labels) + ", ";
    append_weights(out, group);
    out += '}';
  }
  end_array(out);
}

}  // namespace coterie::io
