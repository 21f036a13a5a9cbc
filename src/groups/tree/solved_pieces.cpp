#include "groups/tree/solved_pieces.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/parallel.hpp"
#include "groups/inference/inference.hpp"
#include "groups/spread.hpp"

namespace coterie::groups {
namespace {

/// For an answer to some rows of `whole`, in the vertices of `whole`.
void keep_confident_among(const Piece& whole, std::span<const Row> rows, const Plan& plan,
                          Answer& answer) {
  if (plan.options.min_confidence == 0) return;
  const Piece piece = whole.select(rows);
  piece.localise(answer.groups);
  piece.localise(answer.unexplained);
  keep_confident(piece, plan.rules[0], plan.options.min_confidence, answer);
  answer.restore(piece);
}

}  // namespace

SolvedPieces::SolvedPieces(const Problem& problem, const GroupsOptions& options, std::uint64_t seed,
                           RunControl& control)
    : problem_(problem),
      control_(control),
      noise_(problem.noise()),
      survey_(problem.whole()),
      plan_(make_plan(problem, {&noise_, 1}, options, survey_, seed)) {
  plan_.batch_rows = 1;
  unsolved_.resize(problem.whole().subsets.rows());
  std::iota(unsolved_.begin(), unsolved_.end(), 0);
}

std::vector<GroupsResult> SolvedPieces::results(std::span<const std::uint32_t> part_of,
                                                std::size_t parts) {
  part_of_.clear();
  for (const Member member : problem_.whole().origin) part_of_.push_back(part_of[member]);
  solve(take_broken());
  const Lists held = Lists::gather(parts, [&](auto add) {
    for (std::uint32_t piece = 0; piece < pieces_.size(); ++piece) {
      add(part_of_row(pieces_[piece].rows[0]), piece);
    }
  });
  std::vector<GroupsResult> results(parts);
  for_each_index(parts, 1, [&](std::size_t part) {
    Answer sum;
    for (const std::uint32_t piece : held[part]) sum += Answer(pieces_[piece].answer);
    results[part] = problem_.result(std::move(sum), noise_, control_.reason());
  });
  return results;
}

std::uint32_t SolvedPieces::part_of_row(Row row) const {
  const std::span<const Vertex> vertices = problem_.whole().subsets[row];
  const std::uint32_t part = part_of_[vertices[0]];
  const auto inside = [&](Vertex vertex) { return part_of_[vertex] == part; };
  return std::ranges::all_of(vertices.subspan(1), inside) ? part : kNoPart;
}

std::vector<Row> SolvedPieces::take_broken() {
  std::vector<Row> left = std::exchange(unsolved_, {});
  const auto inside = [&](Row row) { return part_of_row(row) != kNoPart; };
  std::erase_if(pieces_, [&](const Solved& piece) {
    if (std::ranges::all_of(piece.rows, inside)) return false;
    std::ranges::copy_if(piece.rows, std::back_inserter(left), inside);
    return true;
  });
  std::ranges::sort(left);
  return left;
}

void SolvedPieces::solve(std::span<const Row> rows) {
  const Piece share = problem_.whole().select(rows);
  const Lists pieces = split(share.subsets);
  control_.begin_stage("finding groups on one level of the tree", rows.size());
  std::vector<Outcomes> by_piece =
      spread_plan(plan_, share, pieces, survey_.among(share.origin), control_);
  if (!revise_) revise_ = prefers_revised(by_piece, 0);
  for (std::size_t index = 0; index < by_piece.size(); ++index) {
    Solved solved{.answer = std::move(by_piece[index][0]).choose(*revise_)};
    for (const Row row : pieces[index]) solved.rows.push_back(rows[row]);
    solved.answer.restore(share);
    keep_confident_among(problem_.whole(), solved.rows, plan_, solved.answer);
    pieces_.push_back(std::move(solved));
  }
}

}  // namespace coterie::groups
