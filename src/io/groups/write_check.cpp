#include <fmt/format.h>

#include <cmath>

#include "coterie/io/write.hpp"
#include "io/groups/writing.hpp"

namespace coterie::io {

std::string format_check(const CheckResult& result, Labels labels, Format format) {
  if (format != Format::json) return summarise(result, labels) + '\n';
  const auto number = [](std::optional<double> value) { return json_number(value.value_or(NAN)); };
  const auto members = [&](const Group& group) {
    std::string list;
    append_json_members(list, group.members, labels);
    return list;
  };
  std::string out = fmt::format(
      R"({{
  "format": "coterie-check",
  "version": {},
  "recovery": "{}",
  "group_count": {},
  "too_small": {},
  "certified": {},
  "overlap": {},
  "overlapping": [{}, {}],
  "theorem_2": {},
  "theorem_4": {},
  "irrepresentable": {},
  "search_complete": {},
  "rival": {},
  "error_factor": {},
  "corollary_factor": {})",
      kResultVersion, to_string(result.recovery), result.groups, result.too_small, result.certified,
      result.overlap, members(result.overlapping[0]), members(result.overlapping[1]),
      result.theorem_2, result.theorem_4, number(result.irrepresentable), result.search_complete,
      members(result.rival), number(result.error_factor), number(result.corollary_factor));
  append_groups(out, "doubtful", result.doubtful, labels);
  append_groups(out, "cheaper", result.cheaper, labels);
  return out + "\n}\n";
}

}  // namespace coterie::io
