#include "groups/model/subsets.hpp"

#include <numeric>
#include <utility>

#include "core/blocks.hpp"

namespace coterie::groups {

Subsets::Subsets(int order, Vertex vertices, std::vector<Vertex> tuples)
    : order_(order), tuples_(std::move(tuples)), first_(std::size_t{vertices} + 1) {
  for (std::size_t i = 0; i < tuples_.size(); i += order_) ++first_[tuples_[i] + 1];
  std::partial_sum(first_.begin(), first_.end(), first_.begin());
}

Row Subsets::seek(RowRange range, int position, Vertex vertex) const {
  // Inside a clique the next row is usually the one sought.
  if (range.size() == 0 || at(range.begin, position) >= vertex) return range.begin;
  while (range.size() > 0) {
    const Row middle = range.begin + (range.size() / 2);
    if (at(middle, position) < vertex) {
      range.begin = middle + 1;
    } else {
      range.end = middle;
    }
  }
  return range.begin;
}

RowRange Subsets::starting_with(std::span<const Vertex> prefix) const {
  RowRange range = starting_with(prefix[0]);
  for (int position = 1; std::cmp_less(position, prefix.size()); ++position) {
    range.begin = seek(range, position, prefix[position]);
    range.end = seek(range, position, prefix[position] + 1);
  }
  return range;
}

void Subsets::rows_within(std::span<const Vertex> set, std::vector<Row>& rows) const {
  for (const Vertex vertex : set) prefetch(vertex);
  for (std::size_t i = 0; i + order_ <= set.size(); ++i) {
    collect(starting_with(set[i]), 1, set.subspan(i + 1), rows);
  }
}

void Subsets::collect(RowRange range, int position, std::span<const Vertex> set,
                      std::vector<Row>& rows) const {
  for (std::size_t i = 0; i < set.size(); ++i) {
    range.begin = seek(range, position, set[i]);
    if (range.size() == 0) return;
    if (at(range.begin, position) != set[i]) continue;
    if (position + 1 == order_) {
      rows.push_back(range.begin++);
    } else {
      const Row end = seek(range, position, set[i] + 1);
      collect({.begin = range.begin, .end = end}, position + 1, set.subspan(i + 1), rows);
      range.begin = end;
    }
  }
}

int Subsets::clique_size_bound() const {
  // A clique of k has C(k − 1, j − 1) rows that start with its first vertex, and many colours
  // when each vertex must differ from the rest of those rows.
  int size = order_;
  std::uint32_t colours = order_;
  std::vector<std::uint32_t> colour(vertices());
  std::vector<Vertex> barred_for(vertices() + 1, vertices());
  for (Vertex vertex = vertices(); vertex-- > 0;) {
    const RowRange range = starting_with(vertex);
    while (choose(size, order_ - 1) <= range.size()) ++size;
    for (Row row = range.begin; row < range.end; ++row) {
      for (const Vertex later : (*this)[row].subspan(1)) barred_for[colour[later]] = vertex;
    }
    while (barred_for[colour[vertex]] == vertex) ++colour[vertex];
    colours = std::max(colours, colour[vertex] + 1);
  }
  // Only a clique's last j − 1 vertices can share a colour, as no row of it starts with them.
  return std::min(size, static_cast<int>(colours) + order_ - 2);
}

Lists incident_rows(const Subsets& pairs) {
  return Lists::gather(pairs.vertices(), [&](auto add) {
    for (Row row = 0; row < pairs.rows(); ++row) {
      for (const Vertex end : pairs[row]) add(end, row);
    }
  });
}

std::vector<Row> lexicographic_order(std::span<const Vertex> tuples, int order, Vertex vertices) {
  const auto tuple = [&](Row row) { return tuples.subspan(std::size_t{row} * order, order); };
  std::vector sorted = filled<Row>(tuples.size() / order);
  std::vector<Row> next(std::size_t{vertices} + 1);
  for (Row row = 0; row < sorted.size(); ++row) ++next[tuple(row)[0] + 1];
  std::partial_sum(next.begin(), next.end(), next.begin());
  for (Row row = 0; row < sorted.size(); ++row) sorted[next[tuple(row)[0]]++] = row;
  for_each_block(vertices, 4096, [&](std::size_t begin, std::size_t end) {
    for (std::size_t vertex = begin; vertex < end; ++vertex) {
      std::sort(
          sorted.begin() + (vertex == 0 ? 0 : next[vertex - 1]), sorted.begin() + next[vertex],
          [&](Row a, Row b) { return std::ranges::lexicographical_compare(tuple(a), tuple(b)); });
    }
  });
  return sorted;
}

}  // namespace coterie::groups
