#pragma once

#include <cstdint>
#include <vector>

#include "groups/model/program.hpp"
#include "groups/pricing/region.hpp"

namespace coterie::groups {

/// Looks for columns worth adding by growing cliques, always by the vertex that adds most dual.
/// Fast, and proves nothing. Keeps its buffers between regions.
class GreedySearch {
 public:
  /// Appends cliques whose dual sum exceeds `ratio` times their cost. Returns the work done.
  Work run(const Program& program, const Region& region, double ratio, Lists& found);

 private:
  void grow(const Program& program, const Region& region, double ratio, Local seed,
            const Link& start, Lists& found);
  void add(const Region& region, Local vertex);

  struct State {
    double gain = 0;           ///< Dual of the rows that the vertex would add to the clique.
    std::uint32_t closed = 0;  ///< How many of those rows exist.
    bool chosen = false;
  };
  std::vector<State> state_;
  std::vector<Local> clique_;
  std::vector<Local> candidates_;
  std::vector<Local> visited_by_;
  std::vector<Vertex> names_;
  double value_ = 0;
  Work work_ = 0;
};

}  // namespace coterie::groups
