#include "io/groups/read_memberships.hpp"

#include <algorithm>
#include <vector>

#include "io/groups/groups_builder.hpp"
#include "io/text/column_names.hpp"
#include "io/text/delimited.hpp"
#include "io/text/quoting.hpp"

namespace coterie::io {
namespace {

constexpr std::size_t kSampleRows = 40;

struct Columns {
  std::size_t header = 0;  ///< Its row. Those above it are titles.
  std::size_t width = 0;
  std::size_t group = 0;
  std::size_t member = 0;

  [[nodiscard]] bool fit(const Row& row) const {
    return row.fields.size() > std::max(group, member) && row.fields.size() <= width;
  }
};

std::optional<Columns> find_columns(std::span<const Row> sample) {
  for (std::size_t at = 0; at < std::min(sample.size(), kSampleRows / 2); ++at) {
    const auto names = simplify_names(sample[at].fields);
    const auto first = [&](auto test) -> std::size_t {
      return std::ranges::find_if(names, test) - names.begin();
    };
    const Columns columns{at, names.size(), first(is_group_name), first(is_member_name)};
    if (!columns.fit(sample[at])) continue;
    if (at == 0 && names.size() == 2) return columns;
    // Such words may also be members, in a list of groups. Then the rows below make no table.
    const auto below = sample.subspan(at + 1);
    const std::size_t fitting =
        std::ranges::count_if(below, [&](const Row& row) { return columns.fit(row); });
    if (fitting > at && below.size() - fitting <= 1 + (below.size() / 10)) return columns;
  }
  return std::nullopt;
}

}  // namespace

std::optional<GroupList> read_memberships(const Text& text, std::optional<char> delimiter) {
  if (!delimiter) delimiter = find_delimiter(text);
  DelimitedReader sampler(text, *delimiter);
  const auto columns = find_columns(sampler.take(kSampleRows));
  if (!columns) return std::nullopt;

  DelimitedReader reader(text, *delimiter);
  reader.take(columns->header + 1);
  GroupsBuilder builder;
  LabelIndex names;
  std::vector<Group> groups;
  for (Row row; reader.next(row);) {
    if (!columns->fit(row) || row.fields[columns->group].empty() ||
        row.fields[columns->member].empty()) {
      text.fail(row.line, "a group and a member are expected");
    }
    const Member group = names.add(row.fields[columns->group]);
    groups.resize(names.size());
    groups[group].members.push_back(builder.labels().add(unguard(row.fields[columns->member])));
  }
  for (const Group& group : groups) builder.add(group);
  return std::move(builder).finish();
}

}  // namespace coterie::io
