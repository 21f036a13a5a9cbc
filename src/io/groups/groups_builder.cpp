#include "io/groups/groups_builder.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "coterie/error.hpp"

namespace coterie::io {

GroupList GroupsBuilder::finish() && {
  labels_.join_look_alikes(members_);
  GroupList list{.labels = labels_.renumber(members_), .groups = {}};
  starts_.push_back(members_.size());
  for (std::size_t i = 0; i < groups_.size(); ++i) {
    const auto members = std::span(members_).subspan(starts_[i], starts_[i + 1] - starts_[i]);
    std::ranges::sort(members);
    groups_[i].members.assign(members.begin(), std::ranges::unique(members).begin());
  }
  std::ranges::sort(groups_, {}, [](const Group& g) { return std::tie(g.members, g.weight); });
  for (Group& group : groups_) {
    if (group.members.empty()) continue;
    if (list.groups.empty() || list.groups.back().members != group.members) {
      list.groups.push_back(std::move(group));
    } else {
      list.groups.back().weight += group.weight;
    }
    if (!std::isfinite(list.groups.back().weight)) {
      throw InputError("the weights of a repeated group are too large to add up");
    }
  }
  return list;
}

}  // namespace coterie::io
