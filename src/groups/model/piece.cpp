#include "groups/model/piece.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "groups/model/disjoint_sets.hpp"

namespace coterie::groups {

Piece piece_of_rows(int order, std::vector<Vertex> tuples) {
  Piece part{.origin = tuples};
  std::ranges::sort(part.origin);
  part.origin.erase(std::unique(part.origin.begin(), part.origin.end()), part.origin.end());
  for (Vertex& vertex : tuples) {
    vertex = std::ranges::lower_bound(part.origin, vertex) - part.origin.begin();
  }
  part.subsets = Subsets(order, part.origin.size(), std::move(tuples));
  return part;
}

Piece Piece::select(std::span<const Row> rows) const {
  std::vector<Vertex> tuples;
  tuples.reserve(rows.size() * subsets.order());
  for (const Row row : rows) tuples.insert(tuples.end(), subsets[row].begin(), subsets[row].end());
  Piece part = piece_of_rows(subsets.order(), std::move(tuples));
  part.counts.reserve(rows.size());
  for (const Row row : rows) part.counts.push_back(counts[row]);
  return part;
}

void Piece::restore(std::vector<Group>& groups) const {
  for (Group& group : groups) {
    for (Member& member : group.members) member = origin[member];
    std::ranges::sort(group.members);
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

  std::vector<Vertex> ranked(rows.size());
  std::ranges::transform(rows, ranked.begin(), [&](Member member) { return rank[member]; });
  for (auto row = ranked.begin(); row != ranked.end(); row += order) std::sort(row, row + order);
  std::vector<Vertex> tuples;
  tuples.reserve(rows.size());
  piece.counts.reserve(counts.size());
  for (const std::size_t row : lexicographic_order(ranked, order, piece.origin.size())) {
    for (int i = 0; i < order; ++i) tuples.push_back(ranked[(row * order) + i]);
    piece.counts.push_back(counts[row]);
  }
  piece.subsets = Subsets(order, piece.origin.size(), std::move(tuples));
  return piece;
}

Lists split(const Subsets& subsets) {
  DisjointSets sets(subsets.rows());
  for_each_simplex(subsets, [&](std::span<const Row> rows) {
    for (const Row row : rows.subspan(1)) sets.unite(rows[0], row);
  });
  std::vector<Row> size(subsets.rows());
  std::vector<Row> roots;
  for (Row row = 0; row < subsets.rows(); ++row) {
    if (size[sets.find(row)]++ == 0) roots.push_back(row);
  }
  std::ranges::stable_sort(roots, [&](Row a, Row b) { return size[a] > size[b]; });
  std::vector<Row>& place = size;
  for (Row index = 0; index < roots.size(); ++index) place[roots[index]] = index;
  return Lists::gather(roots.size(), [&](auto add) {
    for (Row row = 0; row < subsets.rows(); ++row) add(place[sets.find(row)], row);
  });
}

}  // namespace coterie::groups
