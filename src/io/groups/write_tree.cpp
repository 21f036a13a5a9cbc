#include <fmt/format.h>

#include "coterie/io/write.hpp"
#include "io/groups/writing.hpp"
#include "io/text/quoting.hpp"

namespace coterie::io {
namespace {

std::string tree_as_json(const GroupTree& tree, Labels labels) {
  std::string out = fmt::format(
      "{{\n  \"format\": \"coterie-tree\",\n  \"version\": {},\n  \"groups\": [", kResultVersion);
  for (const PersistentGroup& entry : tree.groups) {
    begin_item(out);
    out += fmt::format(R"({{"members": {}, "persistence": {}, "reaches_root": {}, "node": {}, )",
                       json_members(entry.group.members, labels), entry.persistence,
                       entry.reaches_root, entry.node);
    append_weights(out, entry.group);
    out += '}';
  }
  end_array(out);
  out += ",\n  \"nodes\": [";
  for (const TreeNode& node : tree.nodes) {
    begin_item(out);
    out += fmt::format(R"({{"parent": {}, "depth": {}, "status": "{}", "members": {})",
                       node.parent ? std::to_string(*node.parent) : "null", node.depth,
                       to_string(node.result.status), json_members(node.members, labels));
    append_groups(out, "groups", node.result.groups, labels);
    out += '}';
  }
  end_array(out);
  return out + "\n}\n";
}

}  // namespace

std::string format_tree(const GroupTree& tree, Labels labels, Format format) {
  if (format == Format::json) return tree_as_json(tree, labels);
  const bool csv = format == Format::csv;
  std::string out = csv ? "persistence,reaches_root,node,size,weight,members\n"
                        : "persistence  reaches_root    node  size        weight  members\n";
  for (const auto& [group, node, persistence, reaches_root] : tree.groups) {
    std::string members;
    append_members(members, group, labels, csv ? ';' : ',');
    if (csv) {
      out += fmt::format("{},{},{},{},{},", persistence, reaches_root, node, group.members.size(),
                         group.weight);
      append_cell(out, members, ',');
    } else {
      out += fmt::format("{:11}  {:>12}  {:6}  {:4}  {:>12}  {}", persistence, reaches_root, node,
                         group.members.size(), table_number(group.weight), members);
    }
    out += '\n';
  }
  return out;
}

}  // namespace coterie::io
