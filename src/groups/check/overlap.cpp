#include "groups/check/overlap.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "groups/model/lists.hpp"

namespace coterie::groups {

void measure_overlap(const GroupList& list, int order, CheckResult& result) {
  const std::vector<Group>& groups = list.groups;
  const Lists memberships = Lists::gather(list.labels.size(), [&](auto add) {
    for (std::uint32_t index = 0; index < groups.size(); ++index) {
      for (const Member member : groups[index].members) add(member, index);
    }
  });
  std::vector<int> shared(groups.size());
  for (std::uint32_t index = 0; index < groups.size(); ++index) {
    // An overlap of more than k shows without the long lists of the k busiest members.
    std::vector<Member> members = groups[index].members;
    std::ranges::sort(members, std::greater(), [&](Member m) { return memberships[m].size(); });
    const auto busiest =
        std::span(members).first(std::min<std::size_t>(result.overlap, members.size()));
    std::vector<std::uint32_t> met;
    for (const Member member : std::span(members).subspan(busiest.size())) {
      for (const std::uint32_t other : memberships[member]) {
        if (other > index && shared[other]++ == 0) met.push_back(other);
      }
    }
    for (const std::uint32_t other : met) {
      const auto held = [&](Member m) {
        return std::ranges::binary_search(groups[other].members, m);
      };
      const int overlap = std::exchange(shared[other], 0) + std::ranges::count_if(busiest, held);
      if (overlap <= result.overlap) continue;
      result.overlap = overlap;
      result.overlapping = {groups[index], groups[other]};
    }
  }
  const auto [least, most] =
      std::ranges::minmax(groups, {}, [](const Group& g) { return g.members.size(); });
  result.theorem_2 = least.members.size() == most.members.size() && result.overlap <= order - 2;
  result.theorem_4 = result.overlap == 0;
  const auto count = static_cast<double>(groups.size());
  if (result.theorem_2 && std::ssize(most.members) == order + 1 && count <= order) {
    result.corollary_factor = 2 * count * std::sqrt(order + 1) / (1 - (count / (order + 1)));
  }
}

}  // namespace coterie::groups
