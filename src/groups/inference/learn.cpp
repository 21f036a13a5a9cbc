#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "core/blocks.hpp"
#include "coterie/error.hpp"
#include "coterie/groups.hpp"
#include "coterie/prior.hpp"
#include "groups/inference/contrasts.hpp"
#include "groups/inference/example.hpp"
#include "groups/inference/inference.hpp"
#include "groups/inference/verdicts.hpp"
#include "groups/pursuit/pursuit.hpp"

namespace coterie {
namespace groups {
namespace {

/// The cases that all the examples give together, at most.
constexpr std::size_t kCases = 1'000'000;
constexpr std::size_t kCasesPerGroup = 40;
constexpr Work kWorkPerContrast = 3000;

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
    JudgeNetwork::initialise(networks_.judge, random_);
    GlanceNetwork::initialise(networks_.glance, random_);
  }

  Prior learn() && {
    fit_odds();
    pursue_examples();
    fit_glance();
    fit_judge();
    return Prior(std::move(parameters_));
  }

 private:
  /// A piece of an example with pursuit's answer to it.
  struct Solved {
    Piece piece;
    Rules rules;
    std::vector<Group> groups;
  };

  /// A small example has less say than a large one, but no example drowns the others.
  [[nodiscard]] std::size_t cases_of(const Example& example) const {
    return std::min(kCases / examples_.size(), kCasesPerGroup * example.truth().size());
  }

  /// The fewer the examples, the nearer a network stays to the built-in one.
  [[nodiscard]] Schedule begin_fit(std::span<const float> built_in) const {
    double groups = 0;
    for (const Example& example : examples_) groups += static_cast<double>(example.truth().size());
    Schedule schedule{.steps = 12'000, .rate = 0.01F, .decay = 0.05F, .anchor = {}};
    if (!from_scratch_) {
      schedule = {.steps = 2000,
                  .rate = static_cast<float>(0.003 * std::min(1., groups / 2000)),
                  .decay = static_cast<float>(2000 / groups),
                  .anchor = built_in};
    }
    control_->begin_stage("fitting", schedule.steps);
    return schedule;
  }

  void fit_odds() {
    Contrasts contrasts;
    for (const Example& example : examples_) {
      if (control_->stopped()) return;
      const Survey survey(example.whole());
      const std::size_t moves = cases_of(example);
      const Budget budget(kWorkPerContrast * static_cast<Work>(moves), *control_);
      contrasts.add(PairGraph(example.whole(), survey), example.truth(), moves, budget,
                    random_.bits());
    }
    contrasts.fit(networks_.odds, begin_fit(anchors_.odds), random_, *control_);
  }

  /// Solves every piece from its counts, and again from its bare pairs.
  void pursue_examples() {
    control_->begin_stage("solving the examples", examples_.size());
    for (const Example& example : examples_) {
      std::vector<Solved>& solved = solved_.emplace_back();
      const Lists pieces = split(example.whole().subsets);
      for (std::size_t index = 0; index < pieces.size() && pieces[index].size() > 1; ++index) {
        Piece piece = example.whole().select(pieces[index]);
        solved.push_back({.piece = piece, .rules = {.whole = true}});
        std::ranges::fill(piece.counts, 1);
        solved.push_back({.piece = std::move(piece), .rules = {.cover = true, .whole = true}});
      }
      for_each_block(solved.size(), 1, [&](std::size_t index, std::size_t) {
        const Program program(solved[index].piece, solved[index].rules);
        const Work usual = default_work(program.rows()) / (program.exact() ? 4 : 32);
        const Budget budget(Inference::work_for_pursuit(program, usual), *control_);
        solved[index].groups = pursue(program, GroupsOptions().gap, budget).groups;
      });
      control_->advance();
    }
  }

  /// Fits a network to the cases that collect(example, inference, solved, cases) finds.
  template <class Net>
  void fit_verdicts(std::span<float> parameters, std::span<const float> built_in, auto&& collect) {
    Verdicts<Net> all;
    control_->begin_stage("checking the answers", examples_.size());
    for (std::size_t index = 0; index < examples_.size() && !control_->stopped(); ++index) {
      const Inference inference(Survey(examples_[index].whole()), parameters_, random_.bits());
      Verdicts<Net> own;
      for (Solved& solved : solved_[index]) collect(examples_[index], inference, solved, own.cases);
      all.draw_from(own, std::min(cases_of(examples_[index]), 10 * own.cases.size()), random_);
      control_->advance();
    }
    all.fit(parameters, begin_fit(built_in), random_, *control_);
  }

  void fit_glance() {
    const auto collect = [](const Example& example, const Inference& inference,
                            const Solved& solved, auto& cases) {
      const Program program(solved.piece, solved.rules);
      const auto inputs = glance_at(program, solved.groups, inference.survey());
      for (std::size_t i = 0; i < inputs.size(); ++i) {
        cases.push_back({inputs[i], 0, example.holds(solved.piece, solved.groups[i].members)});
      }
    };
    fit_verdicts<GlanceNetwork>(networks_.glance, anchors_.glance, collect);
  }

  void fit_judge() {
    const auto collect = [&](const Example& example, const Inference& inference, Solved& solved,
                             auto& cases) {
      const Program program(solved.piece, solved.rules);
      inference.assess(program, solved.groups);
      const auto evidence = inference.gather(program, solved.groups, *control_);
      for (std::size_t i = 0; evidence && i < evidence->beliefs.size(); ++i) {
        cases.push_back({evidence->hearings[i].input, evidence->hearings[i].sampled_odds,
                         example.holds(solved.piece, evidence->beliefs[i].members)});
      }
    };
    fit_verdicts<JudgeNetwork>(networks_.judge, anchors_.judge, collect);
  }

  std::vector<Example> examples_;
  std::vector<std::vector<Solved>> solved_;  ///< By example.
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
