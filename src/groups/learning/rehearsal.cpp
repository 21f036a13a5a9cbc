#include "groups/learning/rehearsal.hpp"

#include <string>
#include <utility>

#include "core/parallel.hpp"
#include "core/random.hpp"
#include "groups/inference/inference.hpp"
#include "groups/inference/widen.hpp"
#include "groups/plan.hpp"

namespace coterie::groups {
namespace {

constexpr double kNoise = 0.25;
constexpr double kMostLost = 0.08;
/// Rehearsals in the other modes need only show roughly how their answers look, so their work is
/// divided by this.
constexpr Work kThrift = 8;
/// Small pieces are much alike, so they are thinned to about this many rows in all.
constexpr double kMostRows = 30'000;
constexpr std::size_t kLargePiece = 2000;

Counts counts_in(Mode mode, const Example& example, Random random) {
  GroupList list{.groups = {example.truth().begin(), example.truth().end()}};
  for (Vertex vertex = 0; vertex < example.whole().subsets.vertices(); ++vertex) {
    list.labels.push_back(std::to_string(vertex));
  }
  for (Group& group : list.groups) group.weight *= mode == Mode::real ? 0.5 + random.uniform() : 1;
  const Counts all = project(list);
  Counts counts{.labels = all.labels};
  const double lost = mode == Mode::missing ? kMostLost * random.uniform() : 0;
  for (std::size_t row = 0; row < all.rows(); ++row) {
    if (row > 0 && random.uniform() < lost) continue;
    counts.members.insert(counts.members.end(), all.row(row).begin(), all.row(row).end());
    const double error = mode == Mode::noise ? kNoise * ((2 * random.uniform()) - 1) : 0;
    if (mode != Mode::unweighted) counts.weights.push_back(all.weights[row] + error);
  }
  return counts;
}

}  // namespace

Rehearsal::Rehearsal(const Example& example, Mode mode, double effort, std::uint64_t seed,
                     const RunControl& control)
    : mode(mode), effort(effort), example_(&example) {
  const Counts counts = counts_in(mode, example, Random(seed));
  const GroupsOptions options{.method = mode == Mode::matching ? Method::matching : Method::pursuit,
                              .noise = mode == Mode::noise ? kNoise : 0,
                              .missing = mode == Mode::missing};
  const Problem problem(counts, options);
  survey = Survey(problem.whole());
  rules = problem.rules(options.noise);
  origin_ = problem.whole().origin;

  const auto moments = degree_moments(survey);
  const Lists rows = split(problem.whole().subsets);
  std::vector<std::size_t> chosen;
  Random random(seed);
  for (std::size_t index = 0; index < rows.size(); ++index) {
    if (rows[index].size() >= kLargePiece || random.uniform() * survey.rows < kMostRows) {
      chosen.push_back(index);
    }
  }
  pieces.resize(chosen.size());
  for_each_index(chosen.size(), 1, [&](std::size_t index) {
    auto& [piece, answer, relaxation] = pieces[index];
    piece = problem.whole().select(rows[chosen[index]]);
    const Program program(piece, rules);
    const Work usual = default_work(program.rows()) / (mode == Mode::exact ? 1 : kThrift);
    const auto work = static_cast<double>(Inference::work_for_pursuit(program, usual));
    const Budget budget(static_cast<Work>(effort * work), control);
    answer = solve_piece(program, options, budget, &relaxation);
    if (problem.is_plain_graph()) widen(program, survey, moments, answer);
  });
}

bool Rehearsal::holds(const Piece& piece, std::span<const Vertex> clique) const {
  std::vector<Vertex> members;
  for (const Vertex vertex : clique) members.push_back(origin_[piece.origin[vertex]]);
  return example_->holds(std::move(members));
}

}  // namespace coterie::groups
