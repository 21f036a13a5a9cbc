#include <algorithm>
#include <cmath>
#include <vector>

#include "coterie/error.hpp"
#include "coterie/report.hpp"
#include "report/page_data.hpp"
#include "report/pages.hpp"

namespace coterie {
namespace {

/// Past this many members in all rows, the counts would make the page too slow to open.
constexpr std::size_t kMaxRowMembers = 10'000'000;

void add_sets(report::PageData& data, const std::string& name, std::span<const Group> sets,
              std::size_t labels) {
  std::vector<Member> members;
  for (const Group& set : sets) {
    members.insert(members.end(), set.members.begin(), set.members.end());
  }
  if (!members.empty() && std::ranges::max(members) >= labels) {
    throw InputError("the result names members that the counts do not have");
  }
  data.add_list(name + "Sizes", sets, [](const Group& set) { return set.members.size(); });
  data.add_list(name + "Members", members);
  data.add_list(name + "Weights", sets, &Group::weight);
}

}  // namespace

std::string report_groups(const Counts& counts, const GroupsResult& result,
                          std::string_view title) {
  report::PageData data;
  data.add("title", title);
  data.add("summary", summarise(result));
  data.add("status", to_string(result.status));
  data.add("objective", result.objective);
  data.add("relaxation", result.relaxation);
  data.add("lowerBound", result.lower_bound);
  data.add("gap", result.gap());
  data.add("noise", result.noise);
  data.add("order", counts.order);
  data.add("rows", counts.rows());
  data.add_list("labels", counts.labels);
  if (counts.members.size() <= kMaxRowMembers) {
    data.add_list("rowMembers", counts.members);
    data.add_list("rowWeights", counts.weights);
  }
  add_sets(data, "group", result.groups, counts.labels.size());
  add_sets(data, "unexplained", result.unexplained, counts.labels.size());
  if (std::ranges::any_of(result.groups, [](const Group& g) { return g.confidence.has_value(); })) {
    data.add_list("confidence", result.groups, [](const Group& group) {
      return std::round(1000 * group.confidence.value_or(NAN)) / 1000;
    });
  }
  return data.fill(report::groups_page());
}

}  // namespace coterie
