#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "core/parallel.hpp"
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

void append_table(std::string& out, const GroupsResult& result, Labels labels) {
  const std::span groups = result.groups;
  const bool confident = has_confidence(groups);
  std::vector<std::string> weights(groups.size());
  for_each_index(groups.size(), kItemsPerTask,
                 [&](auto i) { weights[i] = table_number(groups[i].weight); });
  std::size_t width = std::string_view("weight").size();
  for (const std::string& weight : weights) width = std::max(width, weight.size());

  out += "size  ";
  append_column(out, "weight", width);
  out += confident ? "confidence  members\n" : "members\n";
  append_each(out, groups.size(), [&](std::string& text, std::size_t i) {
    prefetch_after(groups, i, labels);
    const auto& confidence = groups[i].confidence;
    append_column(text, std::to_string(groups[i].members.size()), 4);
    append_column(text, weights[i], width);
    if (confident) {
      append_column(text, confidence ? rounded(*confidence, std::chars_format::fixed, 3) : "-", 10);
    }
    append_members(text, groups[i], labels);
    text += '\n';
  });
  if (!result.unexplained.empty()) out += "\n# Left unexplained:\n";
  append_each(out, result.unexplained.size(), [&](std::string& text, std::size_t i) {
    const std::size_t start = text.size();
    text += "#     ";
    append_column(text, table_number(result.unexplained[i].weight), width);
    append_members(text, result.unexplained[i], labels);
    std::ranges::replace_if(std::span(text).subspan(start), is_line_end, ' ');
    text += '\n';
  });
}

void append_csv(std::string& out, std::string_view prefix, std::span<const Group> groups,
                Labels labels, bool confident) {
  append_each(out, groups.size(), [&](std::string& text, std::size_t i) {
    prefetch_after(groups, i, labels);
    const Group& group = groups[i];
    ((text += prefix) += std::to_string(group.members.size())) += ',';
    append_number(text, group.weight);
    text += ',';
    if (group.confidence) append_number(text, *group.confidence);
    if (confident) text += ',';
    append_members_cell(text, group, labels);
    text += '\n';
  });
}

std::string csv_header(bool confident) {
  return confident ? "size,weight,confidence,members\n" : "size,weight,members\n";
}

}  // namespace

std::string format_groups(const GroupsResult& result, Labels labels, Format format) {
  std::string out;
  if (format == Format::json) {
    append_json(out, result, labels);
  } else if (format == Format::hif) {
    append_hif(out, result, labels);
  } else if (format == Format::csv) {
    const bool confident = has_confidence(result.groups);
    out = csv_header(confident);
    append_csv(out, "", result.groups, labels, confident);
  } else {
    append_table(out, result, labels);
  }
  return out;
}

std::string format_noise_path(std::span<const GroupsResult> path, Labels labels, Format format) {
  const bool confident = std::ranges::any_of(path, has_confidence, &GroupsResult::groups);
  std::string out = format == Format::csv ? "noise," + csv_header(confident) : "";
  if (format == Format::json) out += '[';
  for (const GroupsResult& result : path) {
    const bool first = &result == path.data();
    if (format == Format::json) {
      if (!first) out += ',';
      append_json(out, result, labels);
    } else if (format == Format::csv) {
      append_csv(out, fmt::format("{},", result.noise), result.groups, labels, confident);
    } else {
      out += fmt::format("{}# Noise {:g}: objective {:.9g}, {}\n", first ? "" : "\n", result.noise,
                         result.objective, to_string(result.status));
      append_table(out, result, labels);
    }
  }
  if (format == Format::json) out += "]\n";
  return out;
}

}  // namespace coterie::io
