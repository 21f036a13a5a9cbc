#include <algorithm>
#include <cmath>

#include "groups/check/conditions.hpp"
#include "groups/check/least_norm.hpp"

namespace coterie::groups {

namespace {

/// Whether every row of some clique of j + 1 members is a group, so that the clique is cheaper. It
/// is the commonest fault in a large piece, where the search for duals would be slow to show it.
bool has_split_simplex(const Support& support) {
  const Subsets& subsets = support.program().subsets();
  std::vector<bool> is_group(subsets.rows());
  for (Column column = 0; column < support.columns().size(); ++column) {
    const std::span<const Row> rows = support.columns().rows(column);
    if (rows.size() == 1) is_group[rows[0]] = true;
  }
  if (std::ranges::count(is_group, true) <= subsets.order()) return false;
  if (std::isinf(support.program().cost(subsets.order() + 1))) return false;
  bool found = false;
  for_each_simplex(subsets, [&](std::span<const Row> faces) {
    found = found || std::ranges::all_of(faces, [&](Row row) { return is_group[row]; });
  });
  return found;
}

}  // namespace

bool certify(const Support& support, Budget budget) {
  if (has_split_simplex(support)) return false;
  const Program& program = support.program();
  // A group of k less one member is slack by about 1/k at best.
  const double margin = std::min(1e-3, 0.1 / program.max_size());
  const Pricer pricer(program);
  LeastNormDuals certificate(support, margin);
  while (certificate.solve(budget)) {
    Violations rivals;
    bool complete = true;
    for (const double sign : {1.0, -1.0}) {
      if (sign < 0 && !program.rules().allow_negative) break;
      std::vector<double> duals = certificate.duals();
      for (double& dual : duals) dual *= sign;
      const auto note = [&](std::span<const Vertex> clique, double sum) {
        if (sign > 0 && support.columns().find(clique)) return 1 - (margin / 2);
        (sign > 0 ? rivals.positive : rivals.negative).push_back(clique);
        // Only worse rivals matter for the rest of this region.
        return sum / program.cost(clique.size());
      };
      complete &= pricer.enumerate(duals, 1 - (margin / 2), 0, budget, note);
    }
    if (rivals.positive.size() + rivals.negative.size() == 0) return complete;
    if (certificate.add_rivals(rivals) == 0) break;
  }
  return false;
}

}  // namespace coterie::groups
