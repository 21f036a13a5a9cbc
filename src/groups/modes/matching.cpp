#include "groups/modes/matching.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "groups/modes/least_squares.hpp"
#include "groups/pursuit/fit.hpp"
#include "groups/pursuit/peel.hpp"

namespace coterie::groups {
namespace {

/// The branch and bound's effort for a row of a region.
constexpr Work kEffort = 5000;
/// The fit between two searches need only be good enough to guide the next.
constexpr int kCyclesPerRound = 2;
/// Subsets are written out if they have no more rows than this in all.
constexpr double kMostListed = 1 << 23;

/// Whether all subsets of the members are cliques, and their sizes keep them few. Branch and bound
/// prunes little there, and a scan is far quicker.
bool has_few_subsets(const Program& program) {
  const int members = static_cast<int>(program.subsets().vertices());
  const int order = program.subsets().order();
  double entries = 0;
  for (const int size : program.rules().sizes) {
    entries += choose(members, size) * choose(size, order);
  }
  return entries > 0 && entries <= kMostListed && program.rows() == choose(members, order);
}

Columns all_subsets(const Program& program) {
  std::vector<Vertex> all(program.subsets().vertices());
  std::iota(all.begin(), all.end(), 0);
  Violations cliques;
  for (const int size : program.rules().sizes) {
    if (size > std::ssize(all)) break;
    for_each_subset(all, size,
                    [&](std::span<const Vertex> set) { cliques.positive.push_back(set); });
  }
  Columns listed(program);
  listed.add(cliques);
  return listed;
}

/// Adds each candidate that correlates better than `threshold`, and than all that share a row with
/// it. Taking those at once saves rounds, as none changes another's correlation. Returns how many
/// were new.
std::size_t add_best(const Columns& candidates, std::span<const double> residuals, double threshold,
                     Columns& columns) {
  std::vector<std::pair<double, Column>> ranking;
  for (Column column = 0; column < candidates.size(); ++column) {
    const double correlation =
        1 - (candidates.reduced_cost(column, residuals) / candidates.cost(column));
    if (correlation > threshold) ranking.emplace_back(-correlation, column);
  }
  std::ranges::sort(ranking);
  const Column before = columns.size();
  std::vector<bool> claimed(residuals.size());
  for (const auto& [score, column] : ranking) {
    const std::span<const Row> rows = candidates.rows(column);
    if (std::ranges::none_of(rows, [&](Row row) { return claimed[row]; })) {
      columns.add(candidates.members(column));
    }
    for (const Row row : rows) claimed[row] = true;
  }
  return columns.size() - before;
}

/// The rows among members that still have a residual. If sizes are free, a clique correlates better
/// without any other member.
std::vector<Row> rows_in_play(const Program& program, std::span<const double> residuals,
                              double negligible) {
  const Subsets& subsets = program.subsets();
  std::vector<bool> wanting(subsets.vertices(), !program.rules().sizes.empty());
  for (Row row = 0; row < subsets.rows(); ++row) {
    if (residuals[row] <= negligible) continue;
    for (const Vertex vertex : subsets[row]) wanting[vertex] = true;
  }
  std::vector<Row> rows;
  for (Row row = 0; row < subsets.rows(); ++row) {
    if (std::ranges::all_of(subsets[row], [&](Vertex v) { return wanting[v]; })) {
      rows.push_back(row);
    }
  }
  return rows;
}

/// The best cliques of each region, by branch and bound.
Columns search_candidates(const Program& program, std::span<const double> residuals,
                          double threshold, Budget& budget) {
  const std::vector<Row> rows = rows_in_play(program, residuals, threshold / 4);
  const Piece part = program.piece().select(rows);
  const Program smaller(part, program.rules());
  std::vector<double> duals;
  duals.reserve(rows.size());
  for (const Row row : rows) duals.push_back(residuals[row]);
  Pricer pricer(smaller);
  Pricer::Proof search = pricer.exact(duals, threshold, kEffort, budget, Aim::cliques);
  Lists& found = search.violations.positive;
  // Short of effort, the search may end before it reaches a large clique that is plain to see.
  if (!search.frustrated.empty()) {
    const Violations grown = pricer.greedy(duals, threshold, budget);
    found.append({&grown.positive, 1});
  }
  Violations cliques;
  std::vector<Vertex> clique;
  for (std::size_t i = 0; i < found.size(); ++i) {
    clique.clear();
    for (const Vertex vertex : found[i]) clique.push_back(part.origin[vertex]);
    cliques.positive.push_back(clique);
  }
  Columns candidates(program);
  candidates.add(cliques);
  return candidates;
}

}  // namespace

Answer match(const Program& program, Budget budget) {
  const Rules& rules = program.rules();
  const bool listed = has_few_subsets(program);
  Columns candidates = listed ? all_subsets(program) : Columns(program);
  Columns columns(program);
  LeastSquares squares(program, columns);
  // A column that correlates less than this could be made of noise in one row.
  const double threshold = std::max(rules.band, 1e-3 * program.least_count());
  std::vector<double> residuals = squares.residuals();
  while (!budget.exhausted() && std::ranges::max(residuals) > threshold) {
    if (!listed) candidates = search_candidates(program, residuals, threshold, budget);
    budget.spend(4 * static_cast<Work>(candidates.entries()));
    if (add_best(candidates, residuals, threshold, columns) == 0) break;
    squares.fit(threshold / 100, kCyclesPerRound, budget);
    residuals = squares.residuals();
    for (double& residual : residuals) {
      if (rules.cover) residual = std::max(residual, 0.0);
    }
  }

  if (!rules.whole) squares.fit(budget);
  std::vector<double> weights = squares.weights();
  for (double& weight : weights) {
    if (weight <= threshold) weight = 0;
  }
  // Without groups of a single row, the rest of the counts cannot be made up.
  if (rules.band > 0 || std::isinf(program.cost(program.subsets().order()))) {
    return estimate(program, columns.groups(weights));
  }
  std::vector<Group> groups = columns.groups(rules.whole ? fit_whole(program, columns, weights, 1)
                                                         : fit(program, columns, weights));
  peel(program, groups);
  return estimate(program, std::move(groups));
}

}  // namespace coterie::groups
