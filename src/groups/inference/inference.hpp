#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "groups/inference/networks.hpp"
#include "groups/model/answer.hpp"
#include "groups/model/program.hpp"

namespace coterie::groups {

/// Says how probable pursuit's groups are, and replaces them where others are more so.
/// See docs/confidence.md. One object serves all the pieces of some counts, from any thread.
class Inference {
 public:
  /// `parameters` are a Prior's, and must outlive this. `effort` multiplies the work of sampling.
  Inference(Survey survey, std::span<const float> parameters, std::uint64_t seed,
            double effort = 1);

  /// The work that pursuit deserves, out of `usual`, when `revise` is to follow.
  [[nodiscard]] static Work work_for_pursuit(const Program& program, Work usual);

  /// Whether `revise` may have use for the relaxation's weights.
  [[nodiscard]] static bool wants_relaxation(const Program& program);

  /// Gives each group of an answer its confidence.
  void assess(const Program& program, Answer& answer) const;

  /// Takes an assessed answer, with the weights of its relaxation if they differ. Where it is in
  /// doubt, samples other answers, corrects its confidences and returns the most probable groups.
  /// Returns none if they are the same. Only whole pair counts that must be met exactly are
  /// sampled; other pairs, if in deep doubt, are judged without samples.
  [[nodiscard]] std::optional<Answer> revise(const Program& program, Answer& answer,
                                             std::span<const Group> relaxed,
                                             const RunControl& control) const;

  /// The first half of `revise`: what the judge is to hear, unless the piece is not judged.
  struct Evidence {
    PairGraph graph;
    Samples samples;
    std::vector<Hearing> hearings;  ///< One a belief.
  };
  [[nodiscard]] std::optional<Evidence> gather(const Program& program, std::span<const Group> start,
                                               std::span<const Group> relaxed,
                                               const RunControl& control) const;

  [[nodiscard]] const Survey& survey() const { return survey_; }

 private:
  Survey survey_;
  Networks<const float> networks_;
  std::uint64_t seed_;
  double effort_;
};

/// Leaves out the groups of less confidence than this, and accounts for their counts.
void keep_confident(const Piece& whole, const Rules& rules, double least, Answer& answer);

}  // namespace coterie::groups
