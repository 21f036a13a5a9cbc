#include "groups/model/piece.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

#include "core/sort.hpp"
#include "groups/model/disjoint_sets.hpp"

namespace coterie::groups {
namespace {

/// Replaces each vertex by its rank among the distinct ones, and returns those.
std::vector<Vertex> renumber(std::vector<Vertex>& vertices) {
  std::vector<Vertex> distinct;
  const std::size_t range = vertices.empty() ? 0 : std::size_t{std::ranges::max(vertices)} + 1;
  // A table of ranks takes linear time, unless it is far longer than the list.
  if (range > 32 * vertices.size()) {
    distinct = vertices;
    sort_distinct(distinct);
    for (Vertex& vertex : vertices) {
      vertex = std::ranges::lower_bound(distinct, vertex) - distinct.begin();
    }
    return distinct;
  }
  std::vector<Vertex> rank(range);
  for (const Vertex vertex : vertices) rank[vertex] = 1;
  for (Vertex vertex = 0; vertex < range; ++vertex) {
    if (std::exchange(rank[vertex], distinct.size()) == 1) distinct.push_back(vertex);
  }
  for_each_index(vertices.size(), kRowsPerTask,
                 [&](std::size_t i) { vertices[i] = rank[vertices[i]]; });
  return distinct;
}

std::vector<double> pick(std::span<const double> values, std::span<const Row> rows) {
  std::vector picked = filled<double>(rows.size());
  for_each_index(rows.size(), kRowsPerTask, [&](std::size_t i) { picked[i] = values[rows[i]]; });
  return picked;
}

/// Unites the rows of each clique of j + 1 vertices.
DisjointSets join_cliques(const Subsets& subsets) {
  DisjointSets sets(subsets.rows());
  // If all rows that start at a vertex make cliques with one earlier vertex, the cliques that start
  // there join nothing more. So a large clique takes time in proportion to its rows.
  std::vector<std::atomic<bool>> joined(subsets.vertices());
  for_each_index(subsets.vertices(), kGroupsPerTask, [&](Vertex first) {
    const RowRange own = subsets.starting_with(first);
    if (own.size() < 2 || joined[first].load(std::memory_order_relaxed)) return;
    for (Row row = own.begin; row < own.end; ++row) subsets.prefetch(subsets.last(row));
    Vertex second = first;
    Row left = 0;
    for_each_simplex(subsets, own, [&](std::span<const Row> rows) {
      for (const Row row : rows.subspan(1)) sets.unite(rows[0], row);
      if (subsets[rows[0]][0] != second) {
        second = subsets[rows[0]][0];
        left = subsets.starting_with(second).size();
      }
      if (--left == 0) joined[second].store(true, std::memory_order_relaxed);
    });
  });
  return sets;
}

}  // namespace

Piece piece_of_rows(int order, std::vector<Vertex> tuples) {
  Piece part{.origin = renumber(tuples)};
  part.subsets = Subsets(order, part.origin.size(), std::move(tuples));
  return part;
}

Piece Piece::select(std::span<const Row> rows) const {
  const std::size_t order = subsets.order();
  std::vector tuples = filled<Vertex>(rows.size() * order);
  for_each_index(rows.size(), kRowsPerTask,
                 [&](std::size_t i) { std::ranges::copy(subsets[rows[i]], &tuples[i * order]); });
  Piece part = piece_of_rows(subsets.order(), std::move(tuples));
  part.counts = pick(counts, rows);
  if (!scales.empty()) part.scales = pick(scales, rows);
  return part;
}

void Piece::restore(std::vector<Group>& groups) const {
  for_each_index(groups.size(), kGroupsPerTask, [&](std::size_t index) {
    std::vector<Member>& members = groups[index].members;
    for (Member& member : members) member = origin[member];
    std::ranges::sort(members);
  });
}

void Piece::localise(std::vector<Group>& groups) const {
  for (Group& group : groups) {
    for (Member& member : group.members) {
      member = std::ranges::lower_bound(origin, member) - origin.begin();
    }
  }
}

Piece make_piece(int order, std::size_t members, std::span<const Member> rows,
                 std::span<const double> counts) {
  std::vector<Row> degree(members);
  for (const Member member : rows) ++degree[member];
  const Row most = degree.empty() ? 0 : std::ranges::max(degree);
  const Lists by_degree = Lists::gather(std::size_t{most} + 1, [&](auto add) {
    for (Member member = 0; member < members; ++member) add(degree[member], member);
  });
  Piece piece;
  std::vector<Vertex> rank(members);
  for (std::size_t list = 1; list < by_degree.size(); ++list) {
    for (const Member member : by_degree[list]) {
      rank[member] = piece.origin.size();
      piece.origin.push_back(member);
    }
  }

  std::vector ranked = filled<Vertex>(rows.size());
  for_each_index(rows.size() / order, kRowsPerTask, [&](std::size_t row) {
    const std::span<Vertex> tuple = std::span(ranked).subspan(row * order, order);
    for (int i = 0; i < order; ++i) tuple[i] = rank[rows[(row * order) + i]];
    std::ranges::sort(tuple);
  });
  const std::vector<Row> sorted = lexicographic_order(ranked, order, piece.origin.size());
  std::vector tuples = filled<Vertex>(rows.size());
  for_each_index(sorted.size(), kRowsPerTask, [&](std::size_t row) {
    std::copy_n(&ranked[std::size_t{sorted[row]} * order], order, &tuples[row * order]);
  });
  piece.counts = counts.empty() ? filled(sorted.size(), 1.0) : pick(counts, sorted);
  piece.subsets = Subsets(order, piece.origin.size(), std::move(tuples));
  return piece;
}

Lists split(const Subsets& subsets) {
  DisjointSets sets = join_cliques(subsets);
  std::vector root_of = filled<Row>(subsets.rows());
  for_each_index(subsets.rows(), kRowsPerTask, [&](Row row) { root_of[row] = sets.find(row); });
  std::vector size = filled<Row>(subsets.rows());
  std::vector<Row> roots;
  for (const Row root : root_of) {
    if (size[root]++ == 0) roots.push_back(root);
  }
  stable_sort_in_parallel(roots, [&](Row a, Row b) { return size[a] > size[b]; });
  std::vector<Row>& place = size;
  for (Row index = 0; index < roots.size(); ++index) place[roots[index]] = index;
  return Lists::gather(roots.size(), [&](auto add) {
    for (Row row = 0; row < subsets.rows(); ++row) add(place[root_of[row]], row);
  });
}

}  // namespace coterie::groups
