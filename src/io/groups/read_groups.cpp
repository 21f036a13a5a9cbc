#include "coterie/io/read_groups.hpp"

#include <algorithm>
#include <functional>

#include "io/groups/groups_builder.hpp"
#include "io/groups/json.hpp"
#include "io/groups/read_memberships.hpp"
#include "io/groups/read_table.hpp"
#include "io/text/column_names.hpp"
#include "io/text/delimited.hpp"
#include "io/text/heading.hpp"
#include "io/text/in_parts.hpp"
#include "io/text/quoting.hpp"

namespace coterie::io {
namespace {

constexpr std::size_t kSampleRows = 100;

/// Whether any member of the first row is in another group, as no heading would be.
bool returns(const Row& first, const GroupList& list) {
  const auto is_in_first = [&](Member member) {
    return std::ranges::count(first.fields, list.labels[member]) > 0;
  };
  double groups = 0;
  for (const Group& group : list.groups) {
    groups += std::ranges::any_of(group.members, is_in_first) ? group.weight : 0;
  }
  return groups > 1;
}

GroupList read_lines(const Text& text, char delimiter) {
  DelimitedReader sampler(text, delimiter);
  const std::vector<Row> sample = sampler.take(kSampleRows);
  if (sample.empty()) return {};
  const auto names = simplify_names(sample[0].fields);
  if (!find_endpoint_columns(names).empty() && find_weight_name(names)) {
    text.fail(sample[0].line, "this is the header of counts, but groups are expected, one a line");
  }
  const auto read_part = [](DelimitedReader& rows) {
    GroupsBuilder builder;
    for (Row row; rows.next(row);) {
      std::erase(row.fields, "");
      for (std::string_view& label : row.fields) label = unguard(label);
      builder.add(row.fields);
    }
    return builder;
  };
  GroupList list = read_in_parts({text, delimiter}, read_part, std::mem_fn(&GroupsBuilder::finish));
  if (first_row_stands_out(sample) && !returns(sample[0], list)) {
    text.fail(sample[0].line,
              "this could be a header or a group. Above rows that each put one member in one "
              "group, call those columns \"group\" and \"member\". Remove any other header, or "
              "move a group to the end");
  }
  return list;
}

char choose_delimiter(const Text& text) {
  const char delimiter = find_delimiter(text);
  if (const auto at = text.content.find("\u00A0");
      delimiter == kSpaces && at != std::string_view::npos) {
    text.fail(text.line_at(at),
              "a no-break space could part two members or belong to one. Replace it, or keep it in "
              "the name with --delimiter space");
  }
  return delimiter;
}

}  // namespace

GroupList read_groups(const Source& source, std::optional<char> delimiter) {
  const Text text = text_of(source);
  if (looks_like_json(text)) return read_json_groups(text);
  if (auto result = read_result_table(text)) return std::move(*result);
  auto memberships = read_memberships(text, delimiter);
  GroupList list = memberships ? std::move(*memberships)
                               : read_lines(text, delimiter ? *delimiter : choose_delimiter(text));
  if (std::ranges::none_of(list.groups,
                           [](const Group& group) { return group.members.size() > 1; })) {
    text.fail(
        "no group has two or more members. If they are not parted by spaces, tabs, commas or "
        "semicolons, use --delimiter");
  }
  return list;
}

}  // namespace coterie::io
