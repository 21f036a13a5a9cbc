#pragma once

#include <span>
#include <vector>

#include "coterie/tree.hpp"

namespace coterie::groups {

/// Each distinct group of the nodes, with its longest run, in the order of GroupTree::groups.
[[nodiscard]] std::vector<PersistentGroup> follow_groups(std::span<const TreeNode> nodes);

}  // namespace coterie::groups
