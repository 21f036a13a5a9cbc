#include "groups/model/answer.hpp"

#include <algorithm>

#include <utility>

namespace coterie::groups {

Answer& Answer::operator+=(Answer&& other) {
  append(groups, std::move(other.groups));
  append(unexplained, std::move(other.unexplained));
  estimated |= other.estimated;
  objective += other.objective;
  relaxation += other.relaxation;
  lower_bound += other.lower_bound;
  expected_true += other.expected_true;
  return *this;
}

void Answer::add(Answer other, const Piece& piece) {
  other.restore(piece);
  *this += std::move(other);
}

void Answer::restore(const Piece& piece) {
  piece.restore(groups);
  piece.restore(unexplained);
}

Answer estimate(const Program& program, std::vector<Group> groups) {
  Answer answer{.groups = std::move(groups), .estimated = true};
  for (const Group& group : answer.groups) {
    answer.objective += program.cost(group.members.size()) * std::abs(group.weight);
  }
  answer.relaxation = answer.objective;
  answer.lower_bound = program.trivial_bound();
  return answer;
}

void account(const Program& program, Answer& answer) {
  // Where no row may be missed at a price, a finite objective shows that none is.
  if (!answer.estimated && program.hard() && std::isfinite(answer.objective)) return;
  const std::vector<double> totals = program.totals(answer.groups);
  for (Row row = 0; row < program.rows(); ++row) {
    const double miss =
        std::max(program.lower(row) - totals[row], totals[row] - program.upper(row));
    if (miss <= program.tolerance(row)) continue;
    const std::span<const Vertex> members = program.subsets()[row];
    answer.unexplained.push_back(
        {.members = {members.begin(), members.end()}, .weight = program.count(row) - totals[row]});
  }
}

}  // namespace coterie::groups
