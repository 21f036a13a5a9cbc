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

}  // namespace

std::vector<Hearing> hear(const PairGraph& graph, std::span<const Belief> beliefs) {
  const std::vector<Nesting> nesting = nesting_of(graph, beliefs);
  std::vector<Surroundings> at(graph.piece().subsets.vertices());
  float crowding = 0;
  for (const Belief& belief : beliefs) {
    crowding += flag(belief.relaxed > 0) / static_cast<float>(graph.piece().subsets.rows());
    for (const Vertex member : belief.members) at[member].add(belief);
  }

  std::vector<Hearing> hearings(beliefs.size());
  for_each_block(beliefs.size(), 4096, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      const Belief& belief = beliefs[i];
      const auto share = static_cast<float>(belief.share);
      Spread firmness;
      Spread glance;
      Spread kept;
      for (const Vertex member : belief.members) {
        firmness.add(static_cast<float>(at[member].shared / at[member].sampled));
        glance.add(at[member].glance.mean());
        kept.add(at[member].kept.mean());
      }
      Hearing& hearing = hearings[i];
      hearing.sampled_odds = std::log((share + 0.01F) / (1.01F - share));
      const std::array sampled{hearing.sampled_odds / 2,
                               (2 * share) - 1,
                               flag(belief.start > 0),
                               flag(belief.relaxed > 0),
                               std::min(static_cast<float>(belief.relaxed), 1.0F),
                               (4 * glance.mean()) - 2,
                               (4 * kept.mean()) - 2,
                               (3 * std::min(crowding, 1.0F)) - 1,
                               static_cast<float>(belief.glance),
                               soft(static_cast<float>(belief.log_weight)),
                               std::log(1 + nesting[i].inside),
                               std::log(1 + nesting[i].around),
                               (4 * firmness.mean()) - 3,
                               (4 * firmness.most) - 3,
                               (4 * firmness.least) - 3};
      const Description description = graph.describe(belief.members);
      std::ranges::copy(sampled,
                        std::ranges::copy(description.features, hearing.input.begin()).out);
    }
  });
  return hearings;
}

}  // namespace coterie::groups
