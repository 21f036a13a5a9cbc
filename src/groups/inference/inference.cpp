#include "groups/inference/inference.hpp"

#include <algorithm>
#include <utility>

#include "groups/inference/decide.hpp"
#include "groups/pursuit/peel.hpp"

namespace coterie::groups {
namespace {

/// A piece is sampled if at least this many of its groups are expected to be false.
constexpr double kLeastDoubt = 0.1;
/// Each chain's work for each such group.
constexpr double kWorkPerDoubt = 1e6;
/// The pieces divide this much work a chain by their rows: some for any input, more for a large
/// one.
constexpr double kLeastWork = 2.8e8;
constexpr double kWorkPerRow = 1e4;
constexpr double kMostWork = 4e9;
constexpr int kChains = 2;

/// A greedy answer with more groups than this for each row marks counts as dense.
constexpr double kDense = 0.3;
constexpr Work kDenseWork = 100'000'000;
constexpr Work kDenseWorkPerRow = 10'000;

bool can_sample(const Program& program) {
  const Rules& rules = program.rules();
  return program.exact() && program.subsets().order() == 2 && rules.whole && rules.sizes.empty() &&
         !rules.allow_negative;
}

/// Three decimals say all that is known.
double confidence_from(float log_odds) { return std::round(1000 * sigmoid(log_odds)) / 1000.0; }

}  // namespace

Inference::Inference(Survey survey, std::span<const float> parameters, std::uint64_t seed)
    : survey_(std::move(survey)), networks_(parameters), seed_(seed) {}

Work Inference::work_for_pursuit(const Program& program, Work usual) {
  const Work reduced = kDenseWork + (kDenseWorkPerRow * program.rows());
  if (usual <= reduced || !can_sample(program)) return usual;
  std::vector<Group> greedy;
  peel(program, greedy);
  return static_cast<double>(greedy.size()) > kDense * program.rows() ? reduced : usual;
}

void Inference::assess(const Program& program, std::vector<Group>& groups) const {
  if (groups.empty()) return;
  if (program.rows() == 1 && can_sample(program)) {
    for (Group& group : groups) group.confidence = 1;
    return;
  }
  const GlanceNetwork network(networks_.glance);
  const std::vector<GlanceNetwork::Input> inputs = glance_at(program, groups, survey_);
  for (std::size_t i = 0; i < groups.size(); ++i) {
    groups[i].confidence = confidence_from(network.forward(inputs[i]).output[0]);
  }
}

std::optional<Inference::Evidence> Inference::gather(const Program& program,
                                                     std::span<const Group> start,
                                                     const RunControl& control) const {
  double doubt = 0;
  for (const Group& group : start) doubt += 1 - group.confidence.value_or(0);
  if (doubt < kLeastDoubt || !can_sample(program) || control.stopped()) return std::nullopt;
  const double for_all = std::clamp(kWorkPerRow * survey_.rows, kLeastWork, kMostWork);
  const double work = std::min(kWorkPerDoubt * doubt, for_all * program.rows() / survey_.rows);
  const Budget budget(static_cast<Work>(work), control);
  if (PairGraph::work_to_build(program.piece()) > budget.left()) return std::nullopt;

  Evidence evidence{.graph = PairGraph(program.piece(), survey_)};
  evidence.beliefs =
      sample(evidence.graph, OddsNetwork(networks_.odds), start, kChains, budget, seed_);
  if (control.stopped()) return std::nullopt;
  evidence.hearings = hear(evidence.graph, evidence.beliefs);
  return evidence;
}

void Inference::revise(const Program& program, Answer& answer, const RunControl& control) const {
  std::optional<Evidence> evidence = gather(program, answer.groups, control);
  if (!evidence) return;
  const JudgeNetwork judge(networks_.judge);
  for (std::size_t i = 0; i < evidence->beliefs.size(); ++i) {
    const Hearing& hearing = evidence->hearings[i];
    evidence->beliefs[i].confidence =
        confidence_from(hearing.sampled_odds + judge.forward(hearing.input).output[0]);
  }
  Decision decision = decide(evidence->graph, std::move(evidence->beliefs));
  answer.groups = std::move(decision.groups);
  if (decision.is_start) return;

  // Another answer that gives the counts at no more cost has pursuit's proof too.
  const double objective = program.objective(answer.groups);
  answer.estimated = objective > answer.objective * (1 + 1e-12);
  answer.objective = std::min(answer.objective, objective);
  answer.relaxation = std::min(answer.relaxation, objective);
}

void keep_confident(Answer& answer, double least) {
  const auto doubtful = [&](const Group& group) { return group.confidence < least; };
  if (std::erase_if(answer.groups, doubtful) > 0) answer.estimated = true;
}

}  // namespace coterie::groups
