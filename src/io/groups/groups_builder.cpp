#include "io/groups/groups_builder.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "core/memory.hpp"
#include "core/parallel.hpp"
#include "core/sorted_keys.hpp"
#include "coterie/error.hpp"

namespace coterie::io {

constexpr std::size_t kGroupsPerTask = 4096;

void GroupsBuilder::close_group(std::size_t size, double weight, std::optional<double> confidence) {
  List& list = lists_[0];
  if (size > 0) list.groups.push_back({list.members.size() - size, size, weight, confidence});
}

void GroupsBuilder::add(const Group& group) {
  std::ranges::copy(group.members, std::back_inserter(lists_[0].members));
  close_group(group.members.size(), group.weight, group.confidence);
}

void GroupsBuilder::add(std::span<const std::string_view> members, double weight,
                        std::optional<double> confidence) {
  labels().add(members, lists_[0].members);
  close_group(members.size(), weight, confidence);
}

void GroupsBuilder::append(GroupsBuilder&& later) {
  std::ranges::move(later.lists_, std::back_inserter(lists_));
}

std::vector<Group> GroupsBuilder::merge_repeats() {
  const std::span<List> lists = lists_;
  const SortedKeys sorted(lists, &List::size, [](List& list, std::size_t i, std::size_t depth) {
    return word_of(list.members_of(list.groups[i]), depth);
  });
  auto groups = filled<Group>(sorted.size());
  for_each_block(groups.size(), kGroupsPerTask, [&](std::size_t begin, std::size_t end) {
    std::vector<Listed> repeats;
    for (std::size_t rank = begin; rank < end; ++rank) {
      repeats.clear();
      for (const auto& entry : sorted[rank]) {
        repeats.push_back(lists[entry.list].groups[entry.index]);
      }
      const auto members = lists[sorted[rank][0].list].members_of(repeats[0]);
      // So that the sum's rounding does not depend on the file's order.
      std::ranges::sort(repeats, {}, &Listed::weight);
      Group& group = groups[rank];
      group = {{members.begin(), members.end()}, repeats[0].weight, repeats[0].confidence};
      for (const Listed& again : std::span(repeats).subspan(1)) group.weight += again.weight;
      if (!std::isfinite(group.weight)) {
        throw InputError("the weights of a repeated group are too large to add up");
      }
    }
  });
  return groups;
}

Tidied<GroupList> GroupsBuilder::finish_with_origin() && {
  std::vector<LabelledMembers*> parts;
  parts.reserve(lists_.size());
  for (List& list : lists_) parts.push_back(&list);
  UnitedLabels united = unite_labels(parts);
  for (List& list : lists_) {
    for_each_index(list.size(), kGroupsPerTask, [&](std::size_t i) {
      const auto members = list.members_of(list.groups[i]);
      std::ranges::sort(members);
      list.groups[i].size -= std::ranges::unique(members).size();
    });
  }
  return {.data = {.labels = std::move(united.labels), .groups = merge_repeats()},
          .origin = std::move(united.origin)};
}

}  // namespace coterie::io
