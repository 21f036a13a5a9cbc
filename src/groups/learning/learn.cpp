#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <utility>

#include "core/parallel.hpp"
#include "coterie/error.hpp"
#include "coterie/prior.hpp"
#include "groups/inference/inference.hpp"
#include "groups/learning/contrasts.hpp"
#include "groups/learning/rehearsal.hpp"
#include "groups/learning/verdicts.hpp"

namespace coterie {
namespace groups {
namespace {

/// The cases that all the examples give together, that one gives, and that one true group gives,
/// at most.
constexpr std::size_t kCases = 3'000'000;
constexpr std::size_t kCasesPerExample = 200'000;
constexpr std::size_t kCasesPerGroup = 40;
constexpr Work kWorkPerContrast = 3000;
/// Solving costs the most, so of many examples only about this many are solved.
constexpr std::size_t kMostRehearsed = 1300;
/// Each of those is solved exactly, and in the next of these modes.
constexpr std::array kOtherModes{Mode::unweighted, Mode::real, Mode::missing,    Mode::unweighted,
                                 Mode::noise,      Mode::real, Mode::unweighted, Mode::matching};
/// From scratch, each is solved with the next of these efforts. That is quick, and shows the
/// networks the rough answers and short chains that large inputs get.
constexpr std::array kEfforts{0.04, 0.08, 0.15, 0.3, 0.8};
/// With fewer true groups than this, an adjustment takes fewer and smaller steps.
constexpr double kAmpleGroups = 2000;
constexpr std::size_t kOneInHeldOut = 5;
/// The user's data will differ from the examples, so a whole adjustment must save this share of
/// the held-out loss to be worth making. A chain compounds any error in the odds.
constexpr double kCautionOfOdds = 0.3;
constexpr double kCautionOfVerdicts = 0.03;

/// Takes fitted parameters back towards the built-in ones, as far as a held-out loss advises.
void temper(std::span<float> fitted, std::span<const float> built_in, double caution, auto&& loss) {
  const auto part_way = [&](float part) {
    std::vector<float> between(fitted.size());
    std::ranges::transform(built_in, fitted, between.begin(),
                           [&](float from, float to) { return std::lerp(from, to, part); });
    return between;
  };
  const double before = loss(built_in);
  std::pair best{before, 0.0F};
  for (const float part : {0.25F, 0.5F, 0.75F, 1.0F}) {
    best = std::min(best, {loss(part_way(part)) + (caution * part * part * before), part});
  }
  std::ranges::copy(part_way(best.second), fitted.begin());
}

/// Fits a prior's three networks in turn, each to what the ones before it make of the examples.
class Learner {
 public:
  Learner(std::vector<Example> examples, bool from_scratch, std::uint64_t seed, RunControl& control)
      : examples_(std::move(examples)),
        from_scratch_(from_scratch),
        random_(seed),
        control_(&control),
        parameters_(built_in_.parameters().begin(), built_in_.parameters().end()),
        networks_(parameters_) {
    if (!from_scratch) return;
    OddsNetwork::initialise(networks_.odds, random_);
    GlanceNetwork::initialise(networks_.glance, random_);
    JudgeNetwork::initialise(networks_.judge, random_);
  }

  Prior learn() && {
    fit_odds();
    rehearse();
    fit_glance();
    fit_judge();
    // Four decimals lose nothing that was learnt, and halve the file.
    for (float& value : parameters_) value = std::round(1e4F * value) / 1e4F;
    return Prior(std::move(parameters_));
  }

 private:
  /// A small example has less say than a large one, but no example drowns the others.
  [[nodiscard]] std::size_t cases_of(const Example& example) const {
    return std::min(
        {kCases / examples_.size(), kCasesPerExample, kCasesPerGroup * example.truth().size()});
  }

  /// The fewer the examples, the nearer a network stays to the built-in one.
  [[nodiscard]] Schedule begin_fit(std::span<const float> built_in, int steps_from_scratch) const {
    double groups = 0;
    for (const Example& example : examples_) groups += static_cast<double>(example.truth().size());
    const double plenty = std::min(groups / kAmpleGroups, 1.0);
    Schedule schedule{.steps = steps_from_scratch, .rate = 0.01F, .decay = 0.05F};
    if (!from_scratch_) {
      schedule = {.steps = static_cast<int>(2000 * std::sqrt(plenty)),
                  .rate = static_cast<float>(0.003 * plenty),
                  .decay = static_cast<float>(kAmpleGroups / groups),
                  .anchor = built_in};
    }
    control_->begin_stage("fitting", schedule.steps);
    return schedule;
  }

  void fit_odds() {
    Contrasts contrasts(!from_scratch_);
    for (const Example& example : examples_) {
      if (control_->stopped()) return;
      const Survey survey(example.whole());
      const std::size_t moves = cases_of(example);
      const Budget budget(kWorkPerContrast * static_cast<Work>(moves), *control_);
      contrasts.add(PairGraph(example.whole(), survey), example.truth(), moves, budget,
                    random_.bits());
    }
    contrasts.fit(networks_.odds, begin_fit(anchors_.odds, 80'000), random_, *control_);
    if (from_scratch_) return;
    temper(networks_.odds, anchors_.odds, kCautionOfOdds,
           [&](auto&& tried) { return contrasts.held_out_loss(tried); });
  }

  void rehearse() {
    const std::size_t stride = 1 + (examples_.size() / kMostRehearsed);
    rehearsals_.resize(2 * ((examples_.size() + stride - 1) / stride));
    control_->begin_stage("solving the examples", rehearsals_.size());
    for_each_index(rehearsals_.size(), 1, [&](std::size_t index) {
      const Mode mode = index % 2 == 0 ? Mode::exact : kOtherModes[index / 2 % kOtherModes.size()];
      const double effort = from_scratch_ ? kEfforts[index / 2 % kEfforts.size()] : 1;
      rehearsals_[index].emplace(examples_[index / 2 * stride], mode, effort, index, *control_);
      control_->advance();
    });
  }

  /// Fits a network to the cases that collect(rehearsal, solved, inference, cases) finds.
  template <class Net>
  void fit_verdicts(std::span<float> parameters, std::span<const float> built_in,
                    std::optional<std::size_t> traits, auto&& collect) {
    Verdicts<Net> all;
    Verdicts<Net> held_out;
    control_->begin_stage("checking the answers", rehearsals_.size());
    std::uint64_t seed = 0;
    for (std::optional<Rehearsal>& rehearsal : rehearsals_) {
      if (control_->stopped()) return;
      const Inference inference(rehearsal->survey, parameters_, ++seed, rehearsal->effort);
      Verdicts<Net> own;
      for (Rehearsal::Solved& solved : rehearsal->pieces) {
        collect(*rehearsal, solved, inference, own.cases);
      }
      if (!from_scratch_) own.set_aside(kOneInHeldOut, held_out, random_);
      all.draw_from(own, std::min(cases_of(rehearsal->example()), 10 * own.cases.size()), random_);
      control_->advance();
    }
    all.fit(parameters, traits, begin_fit(built_in, 50'000), random_, *control_);
    if (from_scratch_) return;
    temper(parameters, built_in, kCautionOfVerdicts,
           [&](auto&& tried) { return held_out.loss(tried); });
  }

  void fit_glance() {
    const auto collect = [](const Rehearsal& rehearsal, const Rehearsal::Solved& solved,
                            const Inference&, auto& cases) {
      const Program program(solved.piece, rehearsal.rules);
      const auto inputs = glance_at(program, solved.answer, rehearsal.survey);
      for (std::size_t i = 0; i < inputs.size(); ++i) {
        cases.push_back(
            {inputs[i], 0, rehearsal.holds(solved.piece, solved.answer.groups[i].members)});
      }
    };
    fit_verdicts<GlanceNetwork>(networks_.glance, anchors_.glance, std::nullopt, collect);
  }

  void fit_judge() {
    const auto collect = [&](const Rehearsal& rehearsal, Rehearsal::Solved& solved,
                             const Inference& inference, auto& cases) {
      if (rehearsal.mode == Mode::matching) return;
      const Program program(solved.piece, rehearsal.rules);
      inference.assess(program, solved.answer);
      const auto evidence =
          inference.gather(program, solved.answer.groups, solved.relaxation.columns, *control_);
      for (std::size_t i = 0; evidence && i < evidence->samples.beliefs.size(); ++i) {
        cases.push_back({evidence->hearings[i].input, evidence->hearings[i].sampled_odds,
                         rehearsal.holds(solved.piece, evidence->samples.beliefs[i].members)});
      }
    };
    fit_verdicts<JudgeNetwork>(networks_.judge, anchors_.judge, kGroupFeatures, collect);
  }

  std::vector<Example> examples_;
  std::vector<std::optional<Rehearsal>> rehearsals_;
  bool from_scratch_;
  Random random_;
  RunControl* control_;
  Prior built_in_;
  Networks<const float> anchors_{built_in_.parameters()};
  std::vector<float> parameters_;
  Networks<float> networks_;
};

}  // namespace
}  // namespace groups

Prior learn_prior(std::span<const GroupList> examples, const LearnOptions& options,
                  const RunOptions& run) {
  Prior prior;
  run_controlled(run, [&](RunControl& control) {
    std::vector<groups::Example> usable;
    for (const GroupList& list : examples) {
      if (usable.emplace_back(list).truth().empty()) usable.pop_back();
    }
    if (usable.empty()) throw InputError("no example group has two or more members");
    prior = groups::Learner(std::move(usable), options.from_scratch, run.seed, control).learn();
  });
  return prior;
}

}  // namespace coterie
