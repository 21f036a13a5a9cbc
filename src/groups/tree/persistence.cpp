#include "groups/tree/persistence.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <iterator>
#include <string_view>
#include <tuple>
#include <unordered_map>

#include "core/sort.hpp"

namespace coterie::groups {
namespace {

/// Groups of different sizes are followed in parallel, with all from this size on as one class.
constexpr std::size_t kLargeSize = 7;

std::size_t size_class(const Group& group) { return std::min(group.members.size(), kLargeSize); }

/// A run of nodes, each the parent of the next, that hold one group.
struct Run {
  const Group* group = nullptr;  ///< As in the first.
  std::size_t last = 0;
  int length = 0;
  bool from_root = false;
};

std::vector<PersistentGroup> follow_class(std::span<const TreeNode> nodes, std::size_t size) {
  struct Runs {
    Run latest;
    Run longest;
  };
  // The nodes that hold a group's members form one path, so they are met from the top down.
  std::unordered_map<std::string_view, Runs> found;
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    const std::vector<Group>& largest_first = nodes[index].result.groups;
    for (const Group& group :
         std::ranges::equal_range(largest_first, size, std::greater(), size_class)) {
      const auto bytes = std::as_bytes(std::span(group.members));
      auto& [latest, longest] = found[{reinterpret_cast<const char*>(bytes.data()), bytes.size()}];
      if (latest.length == 0 || latest.last != nodes[index].parent) {
        latest = {.group = &group, .from_root = index == 0};
      }
      latest.last = index;
      if (++latest.length > longest.length) longest = latest;
    }
  }
  std::vector<PersistentGroup> groups;
  groups.reserve(found.size());
  for (const auto& [members, runs] : found) {
    const auto& [group, last, length, from_root] = runs.longest;
    groups.push_back(
        {.group = *group, .node = last, .persistence = length, .reaches_root = from_root});
  }
  return groups;
}

}  // namespace

std::vector<PersistentGroup> follow_groups(std::span<const TreeNode> nodes) {
  std::array<std::vector<PersistentGroup>, kLargeSize + 1> by_class;
  for_each_index(by_class.size(), 1,
                 [&](std::size_t size) { by_class.at(size) = follow_class(nodes, size); });
  std::vector<PersistentGroup> groups;
  for (auto& some : by_class) std::ranges::move(some, std::back_inserter(groups));
  stable_sort_in_parallel(groups, [](const PersistentGroup& a, const PersistentGroup& b) {
    return std::tie(b.persistence, b.group.weight, a.group.members) <
           std::tie(a.persistence, a.group.weight, b.group.members);
  });
  return groups;
}

}  // namespace coterie::groups
