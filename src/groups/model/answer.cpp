#include "groups/model/answer.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "core/blocks.hpp"

namespace coterie::groups {

Answer& Answer::operator+=(Answer&& other) {
  std::ranges::move(other.groups, std::back_inserter(groups));
  std::ranges::move(other.unexplained, std::back_inserter(unexplained));
  estimated |= other.estimated;
  objective += other.objective;
  relaxation += other.relaxation;
  lower_bound += other.lower_bound;
  expected_true += other.expected_true;
  return *this;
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

Answer solve_in_pieces(const Piece& whole, RunControl& control,
                       const std::function<Answer(const Piece&)>& solve) {
  const auto solve_one = [&](const Piece& piece, std::span<Answer> answers) {
    answers[0] = solve(piece);
  };
  return std::move(add_up(solve_batches(whole, 1, control, solve_one), 1)[0]);
}

std::vector<std::size_t> batch_starts(const Lists& pieces, std::size_t batch_rows) {
  std::vector<std::size_t> batches{0};
  for (std::size_t index = 0, rows = 0; index < pieces.size(); ++index) {
    rows += pieces[index].size();
    if (rows < batch_rows && index + 1 < pieces.size()) continue;
    batches.push_back(index + 1);
    rows = 0;
  }
  return batches;
}

std::vector<Answers> solve_batches(
    const Piece& whole, std::size_t count, RunControl& control,
    const std::function<void(const Piece&, std::span<Answer>)>& solve, std::size_t batch_rows) {
  const Lists pieces = split(whole.subsets);
  const std::vector<std::size_t> batches = batch_starts(pieces, batch_rows);
  std::vector<Answers> by_batch(batches.size() - 1, Answers(count));
  for_each_block(by_batch.size(), 1, [&](std::size_t batch, std::size_t) {
    std::vector<Answer> answers;
    for (std::size_t index = batches[batch]; index < batches[batch + 1]; ++index) {
      const Piece piece = whole.select(pieces[index]);
      answers.assign(count, {});
      solve(piece, answers);
      for (std::size_t i = 0; i < count; ++i) {
        piece.restore(answers[i].groups);
        piece.restore(answers[i].unexplained);
        by_batch[batch][i] += std::move(answers[i]);
      }
      control.advance(pieces[index].size());
    }
  });
  return by_batch;
}

Answers add_up(std::vector<Answers> by_batch, std::size_t count) {
  Answers sums(count);
  for (Answers& answers : by_batch) {
    for (std::size_t i = 0; i < count; ++i) sums[i] += std::move(answers[i]);
  }
  return sums;
}

}  // namespace coterie::groups
