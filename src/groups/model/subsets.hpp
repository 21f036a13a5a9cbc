#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "groups/model/lists.hpp"

namespace coterie::groups {

/// A member's place in the solver's order: rarely seen members first.
using Vertex = std::uint32_t;
using Row = std::uint32_t;

/// The binomial coefficient C(n, k), or 0 outside 0 ≤ k ≤ n.
[[nodiscard]] constexpr double choose(int n, int k) {
  if (k < 0 || k > n) return 0;
  double result = 1;
  for (int i = 1; i <= k; ++i) result = result * (n - k + i) / i;
  return result;
}

/// Calls visit(subset) for every subset of `size` of the items, in lexicographic order.
template <class Visit>
void for_each_subset(std::span<const Vertex> items, int size, Visit&& visit) {
  std::vector<Vertex> subset(size);
  const auto fill = [&](const auto& self, int depth, std::size_t from) -> void {
    if (depth == size) {
      visit(std::span<const Vertex>(subset));
      return;
    }
    for (std::size_t i = from; i + size - depth <= items.size(); ++i) {
      subset[depth] = items[i];
      self(self, depth + 1, i + 1);
    }
  };
  fill(fill, 0, 0);
}

/// Loops over rows and groups are handed to threads in blocks of this many.
inline constexpr std::size_t kRowsPerTask = 32'768;
inline constexpr std::size_t kGroupsPerTask = 2048;

struct RowRange {
  Row begin = 0;
  Row end = 0;
  [[nodiscard]] Row size() const { return end - begin; }
};

/// The observed j-subsets as ascending tuples in lexicographic order, read like a trie. For j = 2
/// it is the list of each vertex's later neighbours, which is short even for a hub. A clique is a
/// set of vertices all of whose j-subsets are rows.
class Subsets {
 public:
  Subsets() = default;
  /// `tuples` holds `order` vertices a row, already sorted within and between rows.
  Subsets(int order, Vertex vertices, std::vector<Vertex> tuples);

  [[nodiscard]] int order() const { return order_; }
  [[nodiscard]] Vertex vertices() const { return static_cast<Vertex>(first_.size() - 1); }
  [[nodiscard]] Row rows() const { return first_.back(); }
  [[nodiscard]] std::span<const Vertex> operator[](Row row) const {
    return {tuples_.data() + (std::size_t{row} * order_), static_cast<std::size_t>(order_)};
  }
  [[nodiscard]] Vertex last(Row row) const { return at(row, order_ - 1); }

  /// The rows whose first vertex is `vertex`.
  [[nodiscard]] RowRange starting_with(Vertex vertex) const {
    return {.begin = first_[vertex], .end = first_[vertex + 1]};
  }
  /// Starts to fetch those rows. On a large piece, waiting for each in turn takes most of the time.
  void prefetch(Vertex vertex) const {
    __builtin_prefetch(tuples_.data() + (std::size_t{first_[vertex]} * order_));
  }
  /// The rows that begin with `prefix`, which is not empty. A whole tuple finds its row, if any.
  [[nodiscard]] RowRange starting_with(std::span<const Vertex> prefix) const;

  /// Appends the rows inside an ascending set of vertices, in ascending order.
  void rows_within(std::span<const Vertex> set, std::vector<Row>& rows) const;

  /// Keeps the ascending `candidates` that extend `clique` through rows that pass `usable`, given
  /// that they all come after it and extend it without its last vertex.
  template <class Usable>
  void narrow(std::span<const Vertex> clique, std::vector<Vertex>& candidates,
              Usable&& usable) const {
    const auto intersect = [&](RowRange range) {
      std::erase_if(candidates, [&](Vertex candidate) {
        while (range.begin < range.end && last(range.begin) < candidate) ++range.begin;
        return range.begin == range.end || last(range.begin) != candidate || !usable(range.begin);
      });
    };
    if (order_ == 2) {
      intersect(starting_with(clique.back()));
      return;
    }
    std::vector<Vertex> prefix(order_ - 1, clique.back());
    for_each_subset(clique.first(clique.size() - 1), order_ - 2, [&](std::span<const Vertex> part) {
      std::ranges::copy(part, prefix.begin());
      intersect(starting_with(prefix));
    });
  }

  /// The last vertices of the later rows that differ from `row` only there and pass `usable`:
  /// the candidates with which to `narrow` the clique that is `row` itself.
  template <class Usable>
  void siblings(Row row, std::vector<Vertex>& candidates, Usable&& usable) const {
    candidates.clear();
    const Row end = starting_with((*this)[row].first(order_ - 1)).end;
    for (Row sibling = row + 1; sibling < end; ++sibling) {
      if (usable(sibling)) candidates.push_back(last(sibling));
    }
  }

  /// No clique has more members than this.
  [[nodiscard]] int clique_size_bound() const;

 private:
  [[nodiscard]] Vertex at(Row row, int position) const {
    return tuples_[(std::size_t{row} * order_) + position];
  }
  /// The first row of `range` whose vertex at `position` is `vertex` or later.
  [[nodiscard]] Row seek(RowRange range, int position, Vertex vertex) const;
  void collect(RowRange range, int position, std::span<const Vertex> set,
               std::vector<Row>& rows) const;

  int order_ = 2;
  std::vector<Vertex> tuples_;
  std::vector<Row> first_{0};
};

/// Calls visit(rows) with the j + 1 rows of each clique of j + 1 vertices: for pairs, the sides of
/// each triangle. Takes the cliques whose first row is `among` these.
template <class Visit>
void for_each_simplex(const Subsets& subsets, RowRange among, Visit&& visit) {
  const int order = subsets.order();
  std::vector<Row> faces(order + 1);
  std::vector<RowRange> ranges(order - 1);
  std::vector<Vertex> prefix;
  for (Row row = among.begin; row < among.end; ++row) {
    // The clique adds a later vertex to the row, and each other face drops one of the row's.
    const std::span<const Vertex> tuple = subsets[row];
    const Row end = subsets.starting_with(tuple.first(order - 1)).end;
    if (row + 1 == end) continue;
    for (int dropped = 0; dropped + 1 < order; ++dropped) {
      prefix.assign(tuple.begin(), tuple.end());
      prefix.erase(prefix.begin() + dropped);
      ranges[dropped] = subsets.starting_with(prefix);
    }
    faces[order - 1] = row;
    for (Row sibling = row + 1; sibling < end; ++sibling) {
      const Vertex added = subsets.last(sibling);
      int found = 0;
      for (RowRange& range : ranges) {
        while (range.size() > 0 && subsets.last(range.begin) < added) ++range.begin;
        if (range.size() > 0 && subsets.last(range.begin) == added) faces[found++] = range.begin;
      }
      faces[order] = sibling;
      if (found + 1 == order) visit(std::span<const Row>(faces));
    }
  }
}

template <class Visit>
void for_each_simplex(const Subsets& subsets, Visit&& visit) {
  for_each_simplex(subsets, {.end = subsets.rows()}, std::forward<Visit>(visit));
}

/// The rows at each vertex of pair counts, by ascending neighbour.
[[nodiscard]] Lists incident_rows(const Subsets& pairs);

[[nodiscard]] inline Vertex other_end(const Subsets& pairs, Row row, Vertex end) {
  return pairs[row][0] ^ pairs[row][1] ^ end;
}

/// The permutation that sorts tuples of `order` vertices, all below `vertices`, lexicographically.
[[nodiscard]] std::vector<Row> lexicographic_order(std::span<const Vertex> tuples, int order,
                                                   Vertex vertices);

}  // namespace coterie::groups
