#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "coterie/groups.hpp"

namespace coterie {

struct TreeNode {
  std::optional<std::size_t> parent;  ///< None for the root.
  int depth = 0;
  std::vector<Member> members;  ///< Ascending.
  GroupsResult result;          ///< For the counts among the members alone.
};

struct PersistentGroup {
  Group group;           ///< As found in the highest node of its run.
  std::size_t node = 0;  ///< The deepest node of its run.
  /// The longest run of nodes, each the parent of the last, in which the group was found.
  int persistence = 0;
  bool reaches_root = false;
};

struct GroupTree {
  std::vector<TreeNode> nodes;          ///< The root first, and parents before their children.
  std::vector<PersistentGroup> groups;  ///< Most persistent first, then heaviest.
};

inline constexpr int kLeafSize = 30;

/// Divides the members by multilevel spectral cuts until no part has more than `leaf_size`, finds
/// the groups within every part, and follows each group up the tree (Jiang, Yao and Guibas, section
/// 5.3). A group that persists does not depend on where the network was cut.
[[nodiscard]] GroupTree group_tree(const Counts& counts, int leaf_size = kLeafSize,
                                   const GroupsOptions& options = {}, const RunOptions& run = {});

}  // namespace coterie
