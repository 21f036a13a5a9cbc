#include "groups/modes/unobserved.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <map>
#include <numeric>
#include <utility>

#include "core/blocks.hpp"
#include "coterie/error.hpp"

namespace coterie::groups {
namespace {

constexpr double kMostRows = 20'000;
constexpr double kMostSubsets = 1e9;
/// A neighbour with this many times a vertex's degree says little, and costs much to visit.
constexpr std::size_t kHubRatio = 30;

/// The piece with more rows of count zero, which name members and may repeat any row.
Piece with_rows(const Piece& piece, std::size_t members, std::span<const Member> extra) {
  const int order = piece.subsets.order();
  std::vector<Member> rows;
  for (Row row = 0; row < piece.subsets.rows(); ++row) {
    for (const Vertex vertex : piece.subsets[row]) rows.push_back(piece.origin[vertex]);
  }
  rows.insert(rows.end(), extra.begin(), extra.end());
  std::vector<double> counts = piece.counts;
  counts.resize(rows.size() / order);
  const Piece all = make_piece(order, members, rows, counts);

  Piece distinct{.origin = all.origin};
  rows.clear();
  for (Row row = 0; row < all.subsets.rows(); ++row) {
    if (row == 0 || !std::ranges::equal(all.subsets[row], all.subsets[row - 1])) {
      rows.insert(rows.end(), all.subsets[row].begin(), all.subsets[row].end());
      distinct.counts.push_back(0);
    }
    distinct.counts.back() += all.counts[row];
  }
  distinct.subsets = Subsets(order, all.subsets.vertices(), std::move(rows));
  return distinct;
}

/// Finds the lost pairs of a graph.
class LostPairs {
 public:
  explicit LostPairs(const Subsets& graph) : graph_(&graph), triangles_(graph.rows()) {
    for_each_simplex(graph, [&](std::span<const Row> sides) {
      for (const Row row : sides) ++triangles_[row];
    });
    incident_ = Lists::gather(graph.vertices(), [&](auto add) {
      for (Row row = 0; row < graph.rows(); ++row) {
        if (triangles_[row] == 0) continue;
        for (const Vertex vertex : graph[row]) add(vertex, row);
      }
    });
  }

  /// Two vertices a pair.
  [[nodiscard]] std::vector<Vertex> find() const {
    const std::size_t block = std::max<std::size_t>(4096, graph_->vertices() / 16);
    std::vector<std::vector<Vertex>> found((graph_->vertices() / block) + 1);
    for_each_block(graph_->vertices(), block, [&](std::size_t begin, std::size_t end) {
      std::vector<Evidence> evidence(graph_->vertices());
      for (Vertex vertex = begin; vertex < end; ++vertex) {
        search(vertex, evidence, found[begin / block]);
      }
    });
    for (std::size_t i = 1; i < found.size(); ++i) append(found[0], std::move(found[i]));
    return std::move(found[0]);
  }

 private:
  struct Evidence {
    std::uint32_t common = 0;
    /// The fewest triangles on the first, and on the second, vertex's edges to common neighbours.
    std::uint32_t first = std::numeric_limits<std::uint32_t>::max();
    std::uint32_t second = first;
  };

  void search(Vertex vertex, std::vector<Evidence>& evidence, std::vector<Vertex>& pairs) const {
    std::vector<Vertex> reached;
    for (const Row near : incident_[vertex]) {
      const Vertex middle = other_end(*graph_, near, vertex);
      if (incident_[middle].size() > kHubRatio * incident_[vertex].size()) continue;
      for (const Row far : incident_[middle]) {
        const Vertex other = other_end(*graph_, far, middle);
        if (other <= vertex) continue;
        auto& [common, first, second] = evidence[other];
        if (common++ == 0) reached.push_back(other);
        first = std::min(first, triangles_[near]);
        second = std::min(second, triangles_[far]);
      }
    }
    for (const Vertex other : reached) {
      const auto [common, first, second] = std::exchange(evidence[other], {});
      const std::array pair{vertex, other};
      if (common >= 2 && 3 * common >= 2 * (std::max(first, second) + 1) &&
          graph_->starting_with(pair).size() == 0) {
        pairs.insert(pairs.end(), pair.begin(), pair.end());
      }
    }
  }

  const Subsets* graph_;
  std::vector<std::uint32_t> triangles_;  ///< By row.
  Lists incident_;                        ///< Each vertex's rows that lie in a triangle.
};

}  // namespace

Piece with_all_rows(const Piece& piece, std::size_t members, std::span<const int> sizes) {
  const int order = piece.subsets.order();
  const int count = static_cast<int>(members);
  double subsets = sizes.empty() ? std::exp2(count) : 0;
  for (const int size : sizes) subsets += choose(count, size);
  if (choose(count, order) > kMostRows || subsets > kMostSubsets) {
    throw InputError(fmt::format(
        "all subsets of {} members make {:.3g} rows and {:.3g} groups, and the limits are {} and "
        "{}. Choose fewer sizes or members, or leave groups to the observed rows",
        members, choose(count, order), subsets, kMostRows, kMostSubsets));
  }
  std::vector<Member> everyone(members);
  std::iota(everyone.begin(), everyone.end(), 0);
  std::vector<Member> rows;
  for_each_subset(everyone, order, [&](std::span<const Member> row) {
    rows.insert(rows.end(), row.begin(), row.end());
  });
  return with_rows(piece, members, rows);
}

Piece with_lost_rows(const Piece& piece, std::size_t members) {
  const Subsets& subsets = piece.subsets;
  std::map<std::vector<Vertex>, std::vector<Vertex>> pairs_by_context;
  std::vector<Vertex> context;
  for (Row row = 0; row < subsets.rows(); ++row) {
    for_each_subset(subsets[row], 2, [&](std::span<const Vertex> pair) {
      context.clear();
      std::ranges::set_difference(subsets[row], pair, std::back_inserter(context));
      std::ranges::copy(pair, std::back_inserter(pairs_by_context[context]));
    });
  }
  std::vector<Member> lost;
  for (const auto& [others, pairs] : pairs_by_context) {
    const Piece graph = piece_of_rows(2, pairs);
    const std::vector<Vertex> found = LostPairs(graph.subsets).find();
    for (std::size_t i = 0; i < found.size(); ++i) {
      lost.push_back(piece.origin[graph.origin[found[i]]]);
      if (i % 2 == 0) continue;
      for (const Vertex vertex : others) lost.push_back(piece.origin[vertex]);
    }
  }
  return with_rows(piece, members, lost);
}

}  // namespace coterie::groups
