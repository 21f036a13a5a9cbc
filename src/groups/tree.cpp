#include "coterie/tree.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "core/blocks.hpp"
#include "coterie/error.hpp"
#include "groups/solve.hpp"
#include "spectral/partition.hpp"

namespace coterie {
namespace groups {
namespace {

/// The counts among a node's members, which are numbered from 0 in their order.
constexpr std::size_t kFreelyCut = 500;

struct Part {
  std::size_t node = 0;
  Counts counts;
};

Bipartition cut(const Counts& counts, std::uint64_t seed, const RunControl& control) {
  std::vector<Edge> edges;
  for (std::size_t row = 0; row < counts.rows(); ++row) {
    const double weight = counts.weights.empty() ? 1 : counts.weights[row];
    for_each_subset(counts.row(row), 2, [&](std::span<const Member> pair) {
      if (weight > 0) edges.push_back({.from = pair[0], .to = pair[1], .weight = weight});
    });
  }
  // The best cuts of a large network only trim whiskers off it, which would take endless levels.
  const std::size_t members = counts.labels.size();
  return bipartition(graph_from_edges(members, edges), seed, control,
                     members > kFreelyCut ? members / 3 : 1);
}

/// Adds the node for one side of a part's cut, and returns its part.
Part descend(const Part& part, const Bipartition& cut, std::uint8_t side, GroupTree& tree) {
  const Counts& counts = part.counts;
  TreeNode node{.parent = part.node, .depth = tree.nodes[part.node].depth + 1};
  Part child{.node = tree.nodes.size(), .counts = {.order = counts.order}};
  std::vector<Member> renamed(counts.labels.size());
  for (Member member = 0; member < counts.labels.size(); ++member) {
    if (cut.side[member] != side) continue;
    renamed[member] = node.members.size();
    node.members.push_back(tree.nodes[part.node].members[member]);
    child.counts.labels.push_back(counts.labels[member]);
  }
  for (std::size_t row = 0; row < counts.rows(); ++row) {
    if (!std::ranges::all_of(counts.row(row), [&](Member m) { return cut.side[m] == side; }))
      continue;
    for (const Member member : counts.row(row)) child.counts.members.push_back(renamed[member]);
    if (!counts.weights.empty()) child.counts.weights.push_back(counts.weights[row]);
  }
  tree.nodes.push_back(std::move(node));
  return child;
}

void solve_node(const Counts& counts, const GroupsOptions& options, std::uint64_t seed,
                RunControl& control, TreeNode& node) {
  const Problem problem(counts, options);
  node.result = std::move(solve(problem, {&options.noise, 1}, options, seed, control)[0]);
  for (std::vector<Group>* groups : {&node.result.groups, &node.result.unexplained}) {
    for (Group& group : *groups) {
      for (Member& member : group.members) member = node.members[member];
    }
  }
}

std::vector<PersistentGroup> follow_groups(const std::vector<TreeNode>& nodes) {
  struct Runs {
    PersistentGroup latest;
    PersistentGroup longest;
  };
  // The nodes that hold a group's members form one path, so they are met from the top down.
  std::map<std::vector<Member>, Runs> found;
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    for (const Group& group : nodes[index].result.groups) {
      auto& [latest, longest] = found[group.members];
      if (latest.persistence == 0 || latest.node != nodes[index].parent) {
        latest = {.group = group, .reaches_root = index == 0};
      }
      latest.node = index;
      if (++latest.persistence > longest.persistence) longest = latest;
    }
  }
  std::vector<PersistentGroup> groups;
  groups.reserve(found.size());
  for (auto& [members, runs] : found) groups.push_back(std::move(runs.longest));
  std::ranges::stable_sort(groups, std::greater(), [](const PersistentGroup& entry) {
    return std::pair(entry.persistence, entry.group.weight);
  });
  return groups;
}

}  // namespace
}  // namespace groups

GroupTree group_tree(const Counts& counts, int leaf_size, const GroupsOptions& options,
                     const RunOptions& run) {
  if (leaf_size < counts.order) {
    throw InputError(
        fmt::format("leaf size is {}, but must be at least {}", leaf_size, counts.order));
  }
  GroupTree tree;
  run_controlled(run, [&](RunControl& control) {
    GroupsOptions fixed = options;
    fixed.noise = groups::Problem(counts, options).noise();
    tree.nodes.push_back({.members = std::vector<Member>(counts.labels.size())});
    std::iota(tree.nodes[0].members.begin(), tree.nodes[0].members.end(), 0);
    for (std::vector<groups::Part> level{{.counts = counts}}; !level.empty();) {
      std::size_t rows = 0;
      for (const groups::Part& part : level) rows += part.counts.rows();
      control.begin_stage("finding groups on one level of the tree", rows);
      std::vector<Bipartition> cuts(level.size());
      for_each_block(level.size(), 1, [&](std::size_t i, std::size_t) {
        const Counts& part = level[i].counts;
        groups::solve_node(part, fixed, run.seed, control, tree.nodes[level[i].node]);
        if (std::ssize(part.labels) > leaf_size && !control.stopped())
          cuts[i] = groups::cut(part, run.seed, control);
      });
      std::vector<groups::Part> next;
      for (std::size_t i = 0; i < level.size() && !control.stopped(); ++i) {
        if (cuts[i].side.empty()) continue;
        for (const std::uint8_t side : {0, 1})
          next.push_back(groups::descend(level[i], cuts[i], side, tree));
      }
      level = std::move(next);
    }
    tree.groups = groups::follow_groups(tree.nodes);
  });
  return tree;
}

}  // namespace coterie
