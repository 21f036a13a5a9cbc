#include "groups/inference/judge.hpp"

#include "core/blocks.hpp"
#include "groups/inference/spread.hpp"

namespace coterie::groups {
namespace {

/// The expected number of true groups that are one member smaller or larger than a clique.
struct Nesting {
  float inside = 0;
  float around = 0;
};

std::vector<Nesting> nesting_of(const PairGraph& graph, std::span<const Belief> beliefs) {
  KeyTable places(beliefs.size());
  for (std::size_t i = 0; i < beliefs.size(); ++i) places.insert(graph.key(beliefs[i].members), i);
  std::vector<Nesting> nesting(beliefs.size());
  for (std::size_t outer = 0; outer < beliefs.size(); ++outer) {
    const Key key = graph.key(beliefs[outer].members);
    for (const Vertex member : beliefs[outer].members) {
      const std::uint32_t inner = places.find(key ^ graph.key(member));
      if (inner == KeyTable::kAbsent) continue;
      nesting[outer].inside += static_cast<float>(beliefs[inner].share);
      nesting[inner].around += static_cast<float>(beliefs[outer].share);
    }
  }
  return nesting;
}

/// How settled the groups of one vertex are.
struct Surroundings {
  double sampled = 1e-3;  ///< Their expected number.
  double shared = 1e-3;   ///< How many of those two samples would share.
  Spread glance;          ///< Over those of the start.
  Spread kept;            ///< Likewise, their shares of the samples.

  void add(const Belief& belief) {
    sampled += belief.share;
    shared += belief.share * belief.share;
    if (belief.start == 0) return;
    glance.add(static_cast<float>(belief.glance));
    kept.add(static_cast<float>(belief.share));
  }
};

/// How the samples explain one pair's count.
struct Explanation {
  float alone = 0;    ///< The share of them in which the pair is a group.
  float groups = 0;   ///< The mean number of larger groups that hold it.
  float firmest = 0;  ///< The two greatest shares among those.
  float runner_up = 0;

  void add(const Belief& belief) {
    const auto share = static_cast<float>(belief.share);
    if (belief.members.size() == 2) {
      alone = share;
      return;
    }
    groups += share;
    runner_up = std::max(runner_up, std::min(firmest, share));
    firmest = std::max(firmest, share);
  }
  /// The greatest share of a larger group, other than this one.
  [[nodiscard]] float rival_of(const Belief& belief) const {
    const bool leads = belief.members.size() > 2 && static_cast<float>(belief.share) == firmest;
    return leads ? runner_up : firmest;
  }
};

/// What the samples say of a piece, by clique, by vertex, by pair and as a whole.
class Court {
 public:
  Court(const PairGraph& graph, const Samples& samples, bool cover)
      : graph_(&graph),
        beliefs_(samples.beliefs),
        nesting_(nesting_of(graph, samples.beliefs)),
        at_(graph.piece().subsets.vertices()),
        on_(graph.piece().subsets.rows()) {
    const auto rows = static_cast<double>(on_.size());
    double relaxed = 0;
    double groups = 1e-3 + samples.strays;
    double pairs = 0;
    double discord = 0;
    for (const Belief& belief : beliefs_) {
      for (const Vertex member : belief.members) at_[member].add(belief);
      graph.for_each_row(belief.members, [&](Row row) { on_[row].add(belief); });
      relaxed += flag(belief.relaxed > 0);
      groups += belief.share;
      pairs += belief.members.size() == 2 ? belief.share : 0;
      discord += std::abs(belief.lead);
    }
    crowding_ = static_cast<float>(std::min(relaxed / rows, 1.0));
    whole_ = {flag(samples.work == 0),
              flag(cover),
              flag(samples.from_pairs),
              samples.work == 0 ? 0 : soft(static_cast<float>(std::log(samples.work / rows / 1e4))),
              static_cast<float>((3 * pairs / groups) - 1.5),
              static_cast<float>((3 * std::sqrt(discord / groups)) - 1)};
  }

  [[nodiscard]] Hearing hear(std::size_t index) const {
    const Belief& belief = beliefs_[index];
    Hearing hearing;
    const auto share = static_cast<float>(belief.share);
    hearing.sampled_odds = std::log((share + 0.01F) / (1.01F - share));
    const std::array own{hearing.sampled_odds / 2, (2 * share) - 1, flag(belief.start > 0),
                         flag(belief.relaxed > 0),
                         std::min(static_cast<float>(belief.relaxed), 1.0F)};
    float* next = hearing.input.data();
    const auto append = [&](const auto& inputs) { next = std::ranges::copy(inputs, next).out; };
    append(graph_->describe(belief.members).features);
    append(own);
    append(among_groups(index));
    append(among_rivals(belief));
    append(whole_);
    return hearing;
  }

 private:
  [[nodiscard]] std::array<float, 10> among_groups(std::size_t index) const {
    const Belief& belief = beliefs_[index];
    Spread firmness;
    Spread glance;
    Spread kept;
    for (const Vertex member : belief.members) {
      firmness.add(static_cast<float>(at_[member].shared / at_[member].sampled));
      glance.add(at_[member].glance.mean());
      kept.add(at_[member].kept.mean());
    }
    return {(4 * glance.mean()) - 2,
            (4 * kept.mean()) - 2,
            (3 * crowding_) - 1,
            static_cast<float>(belief.glance),
            soft(static_cast<float>(belief.log_weight)),
            std::log(1 + nesting_[index].inside),
            std::log(1 + nesting_[index].around),
            (4 * firmness.mean()) - 3,
            (4 * firmness.most) - 3,
            (4 * firmness.least) - 3};
  }

  [[nodiscard]] std::array<float, 8> among_rivals(const Belief& belief) const {
    Spread alone;
    Spread groups;
    Spread rival;
    graph_->for_each_row(belief.members, [&](Row row) {
      alone.add(on_[row].alone);
      groups.add(on_[row].groups);
      rival.add(on_[row].rival_of(belief));
    });
    return {2 * static_cast<float>(belief.lead),
            2 * static_cast<float>(std::abs(belief.lead)),
            (2 * alone.mean()) - 1,
            (2 * alone.least) - 1,
            soft(std::log(0.1F + groups.least)),
            soft(std::log(0.1F + groups.mean())),
            (2 * rival.least) - 1,
            (2 * rival.mean()) - 1};
  }

  const PairGraph* graph_;
  std::span<const Belief> beliefs_;
  std::vector<Nesting> nesting_;
  std::vector<Surroundings> at_;
  std::vector<Explanation> on_;
  float crowding_ = 0;  ///< The groups of the relaxation, for each pair.
  std::array<float, 6> whole_{};
};

}  // namespace

std::vector<Hearing> hear(const PairGraph& graph, const Samples& samples, bool cover) {
  const Court court(graph, samples, cover);
  std::vector<Hearing> hearings(samples.beliefs.size());
  for_each_block(hearings.size(), 4096, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) hearings[i] = court.hear(i);
  });
  return hearings;
}

}  // namespace coterie::groups
