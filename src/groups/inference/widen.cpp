#include "groups/inference/widen.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace coterie::groups {
namespace {

constexpr double kChance = 0.1;
/// The least connected members, up to this many, settle the chance.
constexpr std::size_t kMembersCounted = 16;

/// Drops each group whose rows all lie in others, smallest first.
void drop_redundant(const Program& program, std::vector<Group>& groups) {
  std::ranges::stable_sort(groups, {}, [](const Group& group) { return group.members.size(); });
  std::vector<double> totals = program.totals(groups);
  std::vector<Row> rows;
  std::erase_if(groups, [&](const Group& group) {
    rows.clear();
    program.subsets().rows_within(group.members, rows);
    const auto needs_it = [&](Row row) { return totals[row] - group.weight < program.lower(row); };
    if (std::ranges::any_of(rows, needs_it)) return false;
    for (const Row row : rows) totals[row] -= group.weight;
    return true;
  });
}

/// The common neighbours that the members would have in a random graph with the same degrees d:
/// Σ_v Π_w d_v·d_w / Σ d.
double expected_neighbours(const Piece& piece, const Survey& survey,
                           std::span<const double> moments, std::span<const Vertex> members) {
  members = members.first(std::min(members.size(), kMembersCounted));
  double log_product = 0;
  for (const Vertex member : members) log_product += survey.activity[piece.origin[member]].degree;
  return moments[members.size()] * std::exp(log_product);
}

}  // namespace

std::vector<double> degree_moments(const Survey& survey) {
  std::vector<double> moments(kMembersCounted + 1);
  for (const Survey::Activity& activity : survey.activity) {
    const double share = std::exp(activity.degree) / (2.0 * survey.rows);
    double power = 1;
    for (double& moment : moments) moment += std::exchange(power, power * share);
  }
  return moments;
}

void widen(const Program& program, const Survey& survey, std::span<const double> moments,
           Answer& answer) {
  if (answer.groups.size() < 2) return;
  const Subsets& pairs = program.subsets();
  const Lists incident = incident_rows(pairs);
  bool widened = false;
  for (Group& group : answer.groups) {
    std::vector<Member>& members = group.members;
    const Vertex rarest = members[0];
    for (const Row row : incident[rarest]) {
      const Vertex neighbour = other_end(pairs, row, rarest);
      const auto linked = [&](Vertex v) { return row_of(pairs, v, neighbour).has_value(); };
      if (!std::ranges::all_of(members, linked)) continue;
      if (expected_neighbours(program.piece(), survey, moments, members) >= kChance) break;
      members.insert(std::ranges::lower_bound(members, neighbour), neighbour);
      widened = true;
    }
  }
  if (!widened) return;
  drop_redundant(program, answer.groups);
  answer.estimated = true;
}

}  // namespace coterie::groups
