#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "groups/model/lists.hpp"
#include "groups/model/subsets.hpp"
#include "groups/model/work.hpp"

namespace coterie::groups {

/// A vertex's number inside a region.
using Local = std::uint32_t;

/// A row as one of its vertices sees it.
struct Link {
  double dual = 0;
  Local peer = 0;  ///< For pairs the other vertex; for higher orders, see Region::others.
};

/// A vertex with its later neighbours, and the duals of the rows among them. Every clique lies in
/// the region of its first vertex. The region's seeds are that vertex and any others whose own
/// regions it contains, so one large clique is one region rather than one for each member.
class Region {
 public:
  /// Regions that together hold every clique.
  struct Plan {
    Lists seeds;
    Lists rows;  ///< By first vertex, for the regions where that takes little memory.
    Work total_rows = 0;
  };
  static Plan plan(const Subsets& subsets);
  /// Regions are many and small, so each thread reuses the buffers of one.
  static Region& of_this_thread();

  /// Becomes one region of the plan, with `sign` times the duals. Returns the work done.
  Work load(const Subsets& subsets, const Plan& plan, std::size_t index,
            std::span<const double> duals, double sign);
  /// Orders each vertex's links by descending dual.
  Work sort_links();

  [[nodiscard]] int order() const { return order_; }
  [[nodiscard]] Local size() const { return vertices_.size(); }
  [[nodiscard]] Vertex vertex(Local local) const { return vertices_[local]; }
  [[nodiscard]] std::span<const Local> seeds() const { return seeds_; }
  [[nodiscard]] std::span<const Row> rows() const { return rows_; }
  [[nodiscard]] std::span<const Link> links(Local local) const {
    return {links_.data() + first_[local], links_.data() + first_[local + 1]};
  }
  /// The row's vertices but for the one that holds the link. Lives as long as the link.
  [[nodiscard]] std::span<const Local> others(const Link& link) const {
    if (order_ == 2) return {&link.peer, 1};
    return {others_.data() + link.peer, static_cast<std::size_t>(order_ - 1)};
  }
  /// The piece's names for local vertices, ascending.
  void name(std::span<const Local> locals, std::vector<Vertex>& names) const;

 private:
  void find_vertices(const Subsets& subsets, Vertex first);
  /// Calls whole(vertex) if the region holds all the rows that start there.
  template <class Whole>
  Work find_rows(const Subsets& subsets, Whole&& whole);
  /// Lists each vertex's links. Pairs get a copy of their own, in which the inner loops vanish.
  template <std::size_t kOrder>
  void link(const Subsets& subsets, std::span<const double> duals, double sign);
  [[nodiscard]] bool holds(Vertex vertex) const {
    return local_[vertex] < vertices_.size() && vertices_[local_[vertex]] == vertex;
  }

  int order_ = 2;
  std::vector<Vertex> vertices_;
  std::vector<Local> seeds_;
  std::vector<Row> rows_;
  std::vector<Local> ends_;  ///< The vertices of each of those rows.
  std::vector<std::uint32_t> first_;
  std::vector<Link> links_;
  std::vector<Local> others_;
  std::vector<Local> local_;  ///< By vertex; stale unless vertices_ agrees.
};

}  // namespace coterie::groups
