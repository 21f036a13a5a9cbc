#pragma once

#include <algorithm>
#include <cstdint>
#include <string>

#include "core/random.hpp"
#include "coterie/groups.hpp"
#include "coterie/score.hpp"

namespace coterie {

struct GroupShape {
  int groups = 0;
  int members = 0;
  int least_size = 2;
  int most_size = 6;
  int most_weight = 1;
};

/// Groups of uniformly random members, sizes and whole weights.
inline GroupList plant_groups(const GroupShape& shape, std::uint64_t seed) {
  Random random(seed);
  GroupList list;
  for (int member = 0; member < shape.members; ++member) {
    list.labels.push_back(std::to_string(member));
  }
  for (int index = 0; index < shape.groups; ++index) {
    const auto size = shape.least_size + random.below(shape.most_size - shape.least_size + 1);
    Group group{.members = random.sample(shape.members, size),
                .weight = static_cast<double>(1 + random.below(shape.most_weight))};
    std::ranges::sort(group.members);
    list.groups.push_back(group);
  }
  return list;
}

inline double jaccard(const GroupsResult& found, const GroupList& truth) {
  return score_groups({.labels = truth.labels, .groups = found.groups}, truth).jaccard;
}

}  // namespace coterie
