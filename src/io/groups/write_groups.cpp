#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "coterie/io/write.hpp"
#include "io/groups/json.hpp"
#include "io/groups/writing.hpp"
#include "io/text/quoting.hpp"

namespace coterie::io {
namespace {

bool has_confidence(std::span<const Group> groups) {
  return std::ranges::any_of(groups,
                             [](const Group& group) { return group.confidence.has_value(); });
}

std::string format_table(const GroupsResult& result, Labels labels) {
  const bool confident = has_confidence(result.groups);
  std::size_t width = std::string_view("weight").size();
  for (const Group& group : result.groups)
    width = std::max(width, table_number(group.weight).size());

  std::string out = "size  ";
  append_column(out, "weight", width);
  out += confident ? "confidence  members\n" : "members\n";
  for (const Group& group : result.groups) {
    append_column(out, std::to_string(group.members.size()), 4);
    append_column(out, table_number(group.weight), width);
    if (confident)
      append_column(out, group.confidence ? fmt::format("{:.3f}", *group.confidence) : "-", 10);
    append_members(out, group, labels, ',');
    out += '\n';
  }
  if (!result.unexplained.empty()) out += "\n# Left unexplained:\n";
  for (const Group& rest : result.unexplained) {
    std::string line = "#     ";
    append_column(line, table_number(rest.weight), width);
    append_members(line, rest, labels, ',');
    std::ranges::replace_if(line, is_line_end, ' ');
    (out += line) += '\n';
  }
  return out;
}

/// The members share one cell, where a spreadsheet cannot take 007 for a number or SEPT2 for a
/// date.
void append_csv(std::string& out, std::string_view prefix, const GroupsResult& result,
                Labels labels, bool confident) {
  std::string members;
  for (const Group& group : result.groups) {
    out += prefix;
    (out += std::to_string(group.members.size())) += ',';
    append_number(out, group.weight);
    out += ',';
    if (group.confidence) append_number(out, *group.confidence);
    if (confident) out += ',';
    members.clear();
    append_members(members, group, labels, ';');
    append_cell(out, members, ',');
    out += '\n';
  }
}

std::string csv_header(bool confident) {
  return confident ? "size,weight,confidence,members\n" : "size,weight,members\n";
}

std::string format_csv(const GroupsResult& result, Labels labels) {
  const bool confident = has_confidence(result.groups);
  std::string out = csv_header(confident);
  append_csv(out, "", result, labels, confident);
  return out;
}

}  // namespace

std::string format_groups(const GroupsResult& result, Labels labels, Format format) {
  if (format == Format::json) return format_json(result, labels);
  if (format == Format::hif) return format_hif(result, labels);
  return format == Format::csv ? format_csv(result, labels) : format_table(result, labels);
}

std::string format_noise_path(std::span<const GroupsResult> path, Labels labels, Format format) {
  const bool confident = std::ranges::any_of(path, has_confidence, &GroupsResult::groups);
  std::string out = format == Format::csv ? "noise," + csv_header(confident) : "";
  for (const GroupsResult& result : path) {
    if (format == Format::json) {
      out += (out.empty() ? "" : ",") + format_json(result, labels);
    } else if (format == Format::csv) {
      append_csv(out, fmt::format("{},", result.noise), result, labels, confident);
    } else {
      out += fmt::format("{}# Noise {:g}: objective {:.9g}, {}\n{}", out.empty() ? "" : "\n",
                         result.noise, result.objective, to_string(result.status),
                         format_table(result, labels));
    }
  }
  return format == Format::json ? "[" + out + "]\n" : out;
}

}  // namespace coterie::io
