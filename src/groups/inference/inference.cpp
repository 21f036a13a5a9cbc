#include "groups/inference/inference.hpp"

#include <algorithm>
#include <utility>

#include "groups/inference/decide.hpp"
#include "groups/inference/parsimony.hpp"
#include "groups/pursuit/peel.hpp"

namespace coterie::groups {
namespace {

/// A piece is sampled if at least this many of its groups are expected to be false.
constexpr double kLeastDoubt = 0.1;
/// A glance cannot see a tie, so a group with no member of its own is in at least this much doubt.
constexpr double kTieDoubt = 0.03;
/// Each chain's work: some for any piece, and more for each group that may be false. That is
/// lowered in proportion where the share of such groups is under `kWideDoubt`.
constexpr double kWorkPerPiece = 4e4;
constexpr double kWorkPerDoubt = 5e5;
constexpr double kWideDoubt = 0.15;
/// The pieces divide at most this much work a chain by their rows.
constexpr double kLeastWork = 2e8;
constexpr double kWorkPerRow = 5e3;
constexpr double kMostWork = 2e9;
constexpr int kChains = 2;
/// Where an input goes by parsimony, the chains only look for ties.
constexpr double kTieWorkPerRow = 2e4;
/// Past these sizes a piece would get too few moves a group to repay the setting up: if its doubt
/// is not wide, and in any case.
constexpr Row kMostFirmRows = 50'000;
constexpr Row kMostRows = 1'500'000;

/// A greedy answer with more groups than this for each row marks counts as dense.
constexpr double kDense = 0.3;
constexpr Work kDenseWork = 100'000'000;
constexpr Work kDenseWorkPerRow = 10'000;

/// Where more than this share of pursuit's groups are in doubt, any pair may be a true group,
/// and the chains get this many times the work.
constexpr double kDeepDoubt = 0.4;
constexpr double kDeepWork = 4;

/// On a piece this small the chains visit every likely answer, so a middling share is a real tie.
/// Ties are too rare in examples to teach the judge, which may then add only this to the log-odds.
constexpr Row kMostMixedRows = 30;
constexpr double kTiedShare = 0.7;
constexpr float kMostRaise = 0.3F;

/// Whether the rows are pairs that groups of any size must explain in full.
bool can_judge(const Program& program) {
  const Rules& rules = program.rules();
  return program.subsets().order() == 2 && rules.band == 0 && std::isinf(rules.under_cost) &&
         rules.sizes.empty() && !rules.allow_negative;
}

bool can_sample(const Program& program) {
  return can_judge(program) && program.exact() && program.rules().whole;
}

/// The number of an assessed answer's groups that may be false.
double doubt_in(std::span<const Group> groups, Vertex vertices) {
  std::vector<int> held(vertices);
  for (const Group& group : groups) {
    for (const Member member : group.members) ++held[member];
  }
  double doubt = 0;
  for (const Group& group : groups) {
    const bool anchored =
        std::ranges::any_of(group.members, [&](Member m) { return held[m] == 1; });
    doubt += std::max(1 - group.confidence.value_or(0), anchored ? 0 : kTieDoubt);
  }
  return doubt;
}

/// Three decimals say all that is known.
double confidence_from(float log_odds) { return std::round(1000 * sigmoid(log_odds)) / 1000.0; }

}  // namespace

Inference::Inference(Survey survey, std::span<const float> parameters, std::uint64_t seed,
                     double effort)
    : survey_(std::move(survey)), networks_(parameters), seed_(seed), effort_(effort) {}

Work Inference::work_for_pursuit(const Program& program, Work usual) {
  const Work reduced = std::max(kDenseWork, kDenseWorkPerRow * program.rows());
  if (usual <= reduced || !can_sample(program)) return usual;
  std::vector<Group> greedy;
  peel(program, greedy);
  return static_cast<double>(greedy.size()) > kDense * program.rows() ? reduced : usual;
}

bool Inference::wants_relaxation(const Program& program) {
  return can_sample(program) && program.rows() <= kMostRows;
}

void Inference::assess(const Program& program, Answer& answer) const {
  std::vector<Group>& groups = answer.groups;
  if (groups.empty()) return;
  if (program.rows() == 1 && can_sample(program)) {
    for (Group& group : groups) group.confidence = 1;
    return;
  }
  const GlanceNetwork network(networks_.glance);
  const std::vector<GlanceNetwork::Input> inputs = glance_at(program, answer, survey_);
  for_each_index(groups.size(), kGroupsPerTask, [&](std::size_t i) {
    groups[i].confidence = confidence_from(network.forward(inputs[i]).output[0]);
  });
}

std::optional<Inference::Evidence> Inference::gather(const Program& program,
                                                     std::span<const Group> start,
                                                     std::span<const Group> relaxed,
                                                     const RunControl& control) const {
  if (!can_judge(program) || control.stopped()) return std::nullopt;
  const double doubt = doubt_in(start, program.subsets().vertices());
  const bool deep = doubt > kDeepDoubt * static_cast<double>(start.size());
  if (doubt < kLeastDoubt || !(deep || can_sample(program))) return std::nullopt;
  const double breadth = std::min(doubt / (kWideDoubt * static_cast<double>(start.size())), 1.0);
  if (program.rows() > (breadth < 1 ? kMostFirmRows : kMostRows)) return std::nullopt;
  const double for_all = std::clamp(kWorkPerRow * survey_.rows, kLeastWork, kMostWork);
  const double wanted = kWorkPerDoubt * doubt * breadth * (deep ? kDeepWork : 1);
  const double work = std::min(kWorkPerPiece + wanted, for_all * program.rows() / survey_.rows);
  const Budget budget(static_cast<Work>(effort_ * work), control);
  if (PairGraph::work_to_build(program.piece()) > budget.left()) return std::nullopt;

  Evidence evidence{.graph = PairGraph(program.piece(), survey_)};
  const OddsNetwork prior(networks_.odds);
  evidence.samples = can_sample(program)
                         ? sample(evidence.graph, prior, start, relaxed, kChains, budget, seed_)
                         : unsampled(start);
  if (deep) add_pairs(evidence.graph, evidence.samples.beliefs);
  if (control.stopped()) return std::nullopt;
  evidence.hearings = hear(evidence.graph, evidence.samples, program.rules().cover);
  return evidence;
}

std::optional<Answer> Inference::revise(const Program& program, Answer& answer,
                                        std::span<const Group> relaxed,
                                        const RunControl& control) const {
  std::optional<Evidence> evidence;
  if (!goes_by_parsimony(program, answer.groups, survey_)) {
    evidence = gather(program, answer.groups, relaxed, control);
  } else if (can_sample(program) && answer.groups.size() > 1 && !control.stopped()) {
    const double work = effort_ * kTieWorkPerRow * program.rows();
    allow_for_ties(program, survey_, answer.groups, Budget(static_cast<Work>(work), control),
                   seed_);
  }
  if (!evidence) {
    answer.expected_true = expected_hits(answer.groups);
    return std::nullopt;
  }
  const bool mixed = can_sample(program) && program.rows() <= kMostMixedRows;
  const JudgeNetwork judge(networks_.judge);
  for (std::size_t i = 0; i < evidence->samples.beliefs.size(); ++i) {
    const Hearing& hearing = evidence->hearings[i];
    Belief& belief = evidence->samples.beliefs[i];
    float correction = judge.forward(hearing.input).output[0];
    if (mixed && belief.share < kTiedShare) correction = std::min(correction, kMostRaise);
    belief.confidence = confidence_from(hearing.sampled_odds + correction);
  }
  Decision decision = decide(program, evidence->graph, std::move(evidence->samples));
  answer.groups = std::move(decision.start);
  answer.expected_true = decision.expected_true;
  if (!decision.better) return std::nullopt;

  Answer revised = answer;
  revised.groups = std::move(*decision.better);
  // Another answer that gives the counts at no more cost has pursuit's proof too.
  const double objective = program.objective(revised.groups);
  revised.estimated = objective > answer.objective * (1 + 1e-12);
  revised.objective = std::min(answer.objective, objective);
  revised.relaxation = std::min(answer.relaxation, objective);
  account(program, revised);
  return revised;
}

void keep_confident(const Piece& whole, const Rules& rules, double least, Answer& answer) {
  const auto doubtful = [&](const Group& group) { return group.confidence < least; };
  if (std::erase_if(answer.groups, doubtful) == 0) return;
  answer.estimated = true;
  answer.unexplained.clear();
  account(Program(whole, rules), answer);
}

}  // namespace coterie::groups
