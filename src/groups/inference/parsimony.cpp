#include "groups/inference/parsimony.hpp"

#include <algorithm>
#include <vector>

#include "groups/inference/sampler.hpp"

namespace coterie::groups {
namespace {

/// Inputs of up to this many pairs always go by parsimony. Up to the second size they do if pursuit
/// needs at most so many groups a pair, which random pairs seldom allow.
constexpr Row kTinyRows = 24;
constexpr Row kSmallRows = 100;
constexpr double kFewGroups = 0.34;

/// What one group more does to an answer's log-probability.
constexpr float kLogOddsOfGroup = -4;
constexpr int kChains = 2;

}  // namespace

bool goes_by_parsimony(const Program& program, std::span<const Group> groups,
                       const Survey& survey) {
  const bool few = static_cast<double>(groups.size()) <= kFewGroups * program.rows();
  return survey.rows <= (few ? kSmallRows : kTinyRows);
}

void allow_for_ties(const Program& program, const Survey& survey, std::span<Group> groups,
                    const Budget& budget, std::uint64_t seed) {
  const std::vector<float> prior = OddsNetwork::constant({kLogOddsOfGroup});
  const PairGraph graph(program.piece(), survey);
  const Samples samples = sample(graph, OddsNetwork(prior), groups, {}, kChains, budget, seed);
  for (Group& group : groups) {
    const auto belief = std::ranges::find(samples.beliefs, group.members, &Belief::members);
    group.confidence = std::min(*group.confidence, std::round(1000 * belief->share) / 1000);
  }
}

}  // namespace coterie::groups
