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

}  // namespace

std::vector<Hearing> hear(const PairGraph& graph, std::span<const Belief> beliefs) {
  const std::vector<Nesting> nesting = nesting_of(graph, beliefs);
  // Of each vertex's groups, the expected number, and how many of those two samples would share.
  std::vector<std::pair<double, double>> at(graph.piece().subsets.vertices(), {1e-3, 1e-3});
  for (const Belief& belief : beliefs) {
    for (const Vertex member : belief.members) {
      at[member].first += belief.share;
      at[member].second += belief.share * belief.share;
    }
  }

  std::vector<Hearing> hearings(beliefs.size());
  for_each_block(beliefs.size(), 4096, [&](std::size_t begin, std::size_t end) {
    Work work = 0;
    for (std::size_t i = begin; i < end; ++i) {
      const Belief& belief = beliefs[i];
      const auto share = static_cast<float>(belief.share);
      Spread firmness;
      for (const Vertex member : belief.members) {
        firmness.add(static_cast<float>(at[member].second / at[member].first));
      }
      Hearing& hearing = hearings[i];
      hearing.sampled_odds = std::log((share + 0.01F) / (1.01F - share));
      const std::array sampled{hearing.sampled_odds / 2,
                               (2 * share) - 1,
                               flag(belief.start > 0),
                               static_cast<float>(belief.glance),
                               soft(static_cast<float>(belief.log_weight)),
                               std::log(1 + nesting[i].inside),
                               std::log(1 + nesting[i].around),
                               (4 * firmness.mean()) - 3,
                               (4 * firmness.most) - 3,
                               (4 * firmness.least) - 3};
      const Description description = graph.describe(belief.members, work);
      std::ranges::copy(sampled,
                        std::ranges::copy(description.features, hearing.input.begin()).out);
    }
  });
  return hearings;
}

}  // namespace coterie::groups
