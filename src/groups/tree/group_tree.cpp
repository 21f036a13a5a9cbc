#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "core/parallel.hpp"
#include "coterie/error.hpp"
#include "coterie/tree.hpp"
#include "groups/tree/persistence.hpp"
#include "groups/tree/solved_pieces.hpp"
#include "linalg/serial_blas.hpp"
#include "spectral/multilevel.hpp"

namespace coterie {
namespace groups {
namespace {

/// The best cuts of a larger part only trim whiskers off it, which would take endless levels.
constexpr std::size_t kFreelyCut = 100;

/// A node that awaits its result, with the graph of its members.
struct Part {
  TreeNode node;
  Graph graph;
};

Graph graph_of(const Counts& counts) {
  std::vector<Edge> edges;
  for (std::size_t row = 0; row < counts.rows(); ++row) {
    const double weight = counts.weights.empty() ? 1 : counts.weights[row];
    if (weight <= 0) continue;
    for_each_subset(counts.row(row), 2, [&](std::span<const Member> pair) {
      edges.push_back({.from = pair[0], .to = pair[1], .weight = weight});
    });
  }
  return graph_from_edges(counts.labels.size(), edges);
}

Part whole_of(const Counts& counts) {
  Part root{.node = {.members = std::vector<Member>(counts.labels.size())},
            .graph = graph_of(counts)};
  std::iota(root.node.members.begin(), root.node.members.end(), 0);
  return root;
}

/// The halves of the parts that are not leaves, which give up their graphs. The first part is
/// node `first` of the tree.
std::vector<Part> halve(std::span<Part> level, std::size_t first, int leaf_size, std::uint64_t seed,
                        const RunControl& control) {
  std::vector<Part> halves(2 * level.size());
  for_each_index(level.size(), 1, [&](std::size_t index) {
    auto& [node, graph] = level[index];
    if (std::ssize(graph) <= leaf_size || control.stopped()) return;
    const std::size_t least_side = graph.size() > kFreelyCut ? graph.size() / 3 : 1;
    Sides sides = multilevel_cut(graph, least_side, seed, control);
    put_first_node_first(sides);
    std::array<Graph, 2> graphs = cut_apart(std::move(graph), sides);
    for (const std::size_t side : {0, 1}) {
      halves[(2 * index) + side] = {.node = {.parent = first + index, .depth = node.depth + 1},
                                    .graph = std::move(graphs.at(side))};
    }
    for (std::size_t i = 0; i < sides.size(); ++i) {
      halves[(2 * index) + sides[i]].node.members.push_back(node.members[i]);
    }
  });
  std::erase_if(halves, [](const Part& half) { return half.graph.empty(); });
  return halves;
}

std::vector<std::uint32_t> part_of_each(std::size_t members, std::span<const Part> level) {
  std::vector<std::uint32_t> part_of(members, kNoPart);
  for (std::uint32_t part = 0; part < level.size(); ++part) {
    for (const Member member : level[part].node.members) part_of[member] = part;
  }
  return part_of;
}

}  // namespace
}  // namespace groups

GroupTree group_tree(const Counts& counts, int leaf_size, const GroupsOptions& options,
                     const RunOptions& run) {
  using namespace groups;
  if (leaf_size < counts.order) {
    throw InputError(
        fmt::format("leaf size is {}, but must be at least {}", leaf_size, counts.order));
  }
  GroupTree tree;
  run_controlled(run, [&](RunControl& control) {
    const SerialBlas serial;
    const Problem problem(counts, options);
    SolvedPieces pieces(problem, options, run.seed, control);
    std::vector<Part> level;
    level.push_back(whole_of(counts));
    while (!level.empty()) {
      std::vector<GroupsResult> results;
      std::vector<Part> next;
      // The cuts do not depend on the groups, so both are sought at once.
      run_both(
          [&] {
            results = pieces.results(part_of_each(counts.labels.size(), level), level.size());
          },
          [&] { next = halve(level, tree.nodes.size(), leaf_size, run.seed, control); });
      for (std::size_t index = 0; index < level.size(); ++index) {
        tree.nodes.push_back(std::move(level[index].node));
        tree.nodes.back().result = std::move(results[index]);
      }
      if (control.stopped()) break;
      level = std::move(next);
    }
    tree.groups = follow_groups(tree.nodes);
  });
  return tree;
}

}  // namespace coterie
