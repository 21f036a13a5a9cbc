#include <fmt/format.h>

#include <algorithm>

#include "coterie/counts.hpp"
#include "coterie/error.hpp"
#include "groups/model/subsets.hpp"
#include "groups/validate.hpp"

namespace coterie {
namespace {

constexpr double kMostSubsets = 2e8;

void validate(const GroupList& list, int order) {
  groups::validate_order(order);
  double subsets = 0;
  for (const Group& group : list.groups) {
    if (std::ranges::adjacent_find(group.members, std::greater_equal()) != group.members.end() ||
        (!group.members.empty() && group.members.back() >= list.labels.size())) {
      throw InputError("a group's members must be ascending indices of labels");
    }
    subsets += groups::choose(static_cast<int>(group.members.size()), order);
  }
  if (subsets > kMostSubsets) {
    throw InputError(fmt::format("the groups hold {:.3g} subsets of {}, and the limit is {:.3g}",
                                 subsets, order, kMostSubsets));
  }
}

}  // namespace

Counts project(const GroupList& list, int order) {
  validate(list, order);
  Counts each{.order = order};
  for (const Group& group : list.groups) {
    groups::for_each_subset(group.members, order, [&](std::span<const Member> subset) {
      each.members.insert(each.members.end(), subset.begin(), subset.end());
      each.weights.push_back(group.weight);
    });
  }
  Counts sums{.labels = list.labels, .order = order};
  for (const groups::Row row :
       groups::lexicographic_order(each.members, order, list.labels.size())) {
    if (sums.weights.empty() || !std::ranges::equal(each.row(row), sums.row(sums.rows() - 1))) {
      sums.members.insert(sums.members.end(), each.row(row).begin(), each.row(row).end());
      sums.weights.push_back(0);
    }
    sums.weights.back() += each.weights[row];
  }
  return sums;
}

}  // namespace coterie
