#include <fmt/compile.h>
#include <fmt/format.h>

#include "coterie/io/write.hpp"
#include "io/groups/writing.hpp"
#include "io/text/quoting.hpp"

namespace coterie::io {
namespace {

std::string tree_as_json(const GroupTree& tree, Labels labels) {
  std::string out =
      fmt::format("{{\n  \"format\": \"coterie-tree\",\n  \"version\": {}", kResultVersion);
  append_array(out, "groups", tree.groups.size(), [&](std::string& text, std::size_t i) {
    prefetch_after(tree.groups, i, labels, &PersistentGroup::group);
    const auto& [group, node, persistence, reaches_root] = tree.groups[i];
    (text += kOpenItem) += "\"members\": ";
    append_json_members(text, group.members, labels);
    text += fmt::format(FMT_COMPILE(R"(, "persistence": {}, "reaches_root": {}, "node": {}, )"),
                        persistence, reaches_root, node);
    append_weights(text, group);
    text += kCloseItem;
  });
  const auto append_node = [&](std::string& text, std::size_t i) {
    const TreeNode& node = tree.nodes[i];
    text += fmt::format(R"({}"parent": {}, "depth": {}, "status": "{}", "members": )", kOpenItem,
                        node.parent ? std::to_string(*node.parent) : "null", node.depth,
                        to_string(node.result.status));
    append_json_members(text, node.members, labels);
    append_groups(text, "groups", node.result.groups, labels);
    text += kCloseItem;
  };
  append_array(out, "nodes", tree.nodes.size(), append_node, 1);
  out += "\n}\n";
  return out;
}

}  // namespace

std::string format_tree(const GroupTree& tree, Labels labels, Format format) {
  if (format == Format::json) return tree_as_json(tree, labels);
  const bool csv = format == Format::csv;
  std::string out = csv ? "persistence,reaches_root,node,size,weight,members\n"
                        : "persistence  reaches_root    node  size        weight  members\n";
  append_each(out, tree.groups.size(), [&](std::string& text, std::size_t i) {
    prefetch_after(tree.groups, i, labels, &PersistentGroup::group);
    const auto& [group, node, persistence, reaches_root] = tree.groups[i];
    if (csv) {
      text += fmt::format("{},{},{},{},{},", persistence, reaches_root, node, group.members.size(),
                          group.weight);
      append_members_cell(text, group, labels);
    } else {
      text += fmt::format("{:11}  {:>12}  {:6}  {:4}  {:>12}  ", persistence, reaches_root, node,
                          group.members.size(), table_number(group.weight));
      append_members(text, group, labels);
    }
    text += '\n';
  });
  return out;
}

}  // namespace coterie::io
