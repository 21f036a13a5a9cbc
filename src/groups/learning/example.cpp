#include "groups/learning/example.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "groups/units.hpp"
#include "groups/validate.hpp"

namespace coterie::groups {

Example::Example(GroupList list) {
  std::erase_if(list.groups, [](const Group& group) {
    return group.members.size() < 2 || !std::isfinite(group.weight) || group.weight <= 0;
  });
  std::vector<double> weights;
  weights.reserve(list.groups.size());
  for (const Group& group : list.groups) weights.push_back(group.weight);
  const Units units(weights);
  for (Group& group : list.groups) {
    group.weight = units.whole() ? units.count(group.weight) : 1;
  }
  whole_ = validated_piece(project(list));

  std::vector<Vertex> vertex_of(list.labels.size());
  for (Vertex vertex = 0; vertex < whole_.origin.size(); ++vertex) {
    vertex_of[std::exchange(whole_.origin[vertex], vertex)] = vertex;
  }
  truth_ = std::move(list.groups);
  for (Group& group : truth_) {
    for (Member& member : group.members) member = vertex_of[member];
    std::ranges::sort(group.members);
  }
  std::ranges::sort(truth_, {}, &Group::members);
}

bool Example::holds(std::vector<Vertex> members) const {
  std::ranges::sort(members);
  return std::ranges::binary_search(truth_, members, {}, &Group::members);
}

}  // namespace coterie::groups
