#include "groups/model/answer.hpp"

#include <iterator>
#include <utility>

#include "core/blocks.hpp"

namespace coterie::groups {
namespace {

/// Small pieces are handed to threads in batches of about this many rows.
constexpr std::size_t kBatchRows = 1024;

}  // namespace

Answer& Answer::operator+=(Answer&& other) {
  groups.insert(groups.end(), std::move_iterator(other.groups.begin()),
                std::move_iterator(other.groups.end()));
  objective += other.objective;
  relaxation += other.relaxation;
  lower_bound += other.lower_bound;
  return *this;
}

Answer solve_in_pieces(const Piece& whole, RunControl& control,
                       const std::function<Answer(const Piece&)>& solve) {
  const Lists pieces = split(whole.subsets);
  std::vector<std::size_t> batches{0};
  for (std::size_t index = 0, rows = 0; index < pieces.size(); ++index) {
    rows += pieces[index].size();
    if (rows < kBatchRows && index + 1 < pieces.size()) continue;
    batches.push_back(index + 1);
    rows = 0;
  }

  std::vector<Answer> answers(batches.size() - 1);
  for_each_block(answers.size(), 1, [&](std::size_t batch, std::size_t) {
    for (std::size_t index = batches[batch]; index < batches[batch + 1]; ++index) {
      const Piece piece = whole.select(pieces[index]);
      Answer answer = solve(piece);
      piece.restore(answer.groups);
      answers[batch] += std::move(answer);
      control.advance(pieces[index].size());
    }
  });
  Answer sum;
  for (Answer& answer : answers) sum += std::move(answer);
  return sum;
}

}  // namespace coterie::groups
