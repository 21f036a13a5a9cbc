#include "groups/pursuit/peel.hpp"

#include <algorithm>

namespace coterie::groups {
namespace {

/// Makes `clique` the row with each later vertex that joins it through usable rows, cut back to an
/// allowed size. It is empty if there is none.
template <class Usable>
void grow(const Program& program, Row start, const Usable& usable, std::vector<Vertex>& clique,
          std::vector<Vertex>& candidates) {
  const Subsets& subsets = program.subsets();
  clique.assign(subsets[start].begin(), subsets[start].end());
  subsets.siblings(start, candidates, usable);
  for (const Vertex candidate : candidates) subsets.prefetch(candidate);
  while (!candidates.empty() && std::ssize(clique) < program.max_size()) {
    subsets.narrow(clique, candidates, usable);
    if (candidates.empty()) break;
    clique.push_back(candidates.front());
    candidates.erase(candidates.begin());
  }
  while (!clique.empty() && std::isinf(program.cost(clique.size()))) clique.pop_back();
}

}  // namespace

double peel(const Program& program, std::vector<Group>& groups) {
  const Subsets& subsets = program.subsets();
  std::vector<double> total = program.totals(groups);
  const auto need = [&](Row row) { return program.lower(row) - total[row]; };
  const auto room = [&](Row row) { return program.upper(row) - total[row]; };
  const auto falls_short = [&](Row row) { return need(row) > program.tolerance(row); };

  std::vector<Vertex> clique;
  std::vector<Vertex> candidates;
  std::vector<Row> rows;
  for (Row start = 0; start < subsets.rows(); ++start) {
    const auto usable = [&](Row row) { return falls_short(row) || room(row) >= need(start); };
    while (falls_short(start)) {
      grow(program, start, usable, clique, candidates);
      if (clique.empty()) break;

      rows.clear();
      subsets.rows_within(clique, rows);
      double weight = 0;
      for (const Row row : rows) weight = std::max(weight, need(row));
      weight = std::min(weight, program.room(rows, total));
      const auto helped = static_cast<double>(std::ranges::count_if(rows, falls_short));
      if (program.cost(clique.size()) > helped * program.rules().under_cost) break;
      for (const Row row : rows) total[row] += weight;
      groups.push_back({.members = clique, .weight = weight});
    }
  }
  return program.objective(groups, total);
}

}  // namespace coterie::groups
