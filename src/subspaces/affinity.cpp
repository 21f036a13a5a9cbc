#include "subspaces/affinity.hpp"

#include <algorithm>
#include <cmath>

#include "core/parallel.hpp"

namespace coterie {
namespace {

constexpr std::size_t kLongestProfile = 128;  // bounds the cost of comparing profiles
constexpr float kSelfWeight = 0.7F;

/// Unit rows: whom each point uses or is used by, and the point itself.
Graph profiles_of(Graph uses) {
  Graph profiles = plus_transpose(std::move(uses));
  for_each_index(profiles.size(), 256, [&](std::uint32_t node) {
    auto& profile = profiles[node];
    keep_heaviest(profile, kLongestProfile);
    normalise_links(profile);
    profile.push_back({node, kSelfWeight});
    normalise_links(profile);
  });
  return profiles;
}

void weigh(std::vector<Link>& links, const NeighbourRule& rule) {
  keep_heaviest(links, rule.count);
  const double best = links.empty() ? 1 : links.front().weight;
  float total = 0;
  for (std::size_t r = 0; r < links.size(); ++r) {
    links[r].weight = static_cast<float>(std::pow(links[r].weight / best, rule.sharpness) /
                                         std::pow(r + 1, rule.decay));
    total += links[r].weight;
  }
  for (Link& link : links) link.weight /= total;
  std::erase_if(links, [](const Link& link) { return link.weight == 0; });
}

}  // namespace

Graph shared_neighbours(Graph uses, const NeighbourRule& rule) {
  const Graph profiles = profiles_of(std::move(uses));
  Graph holders(profiles.size());
  for (std::uint32_t node = 0; node < profiles.size(); ++node) {
    for (const Link& link : profiles[node]) holders[link.node].push_back({node, link.weight});
  }
  Graph nearest(profiles.size());
  for_each_block(profiles.size(), 256, [&](std::size_t begin, std::size_t end) {
    std::vector<float> cosines(profiles.size());
    std::vector<Link> met;
    for (std::size_t node = begin; node < end; ++node) {
      met.clear();
      for (const Link& shared : profiles[node]) {
        for (const Link& other : holders[shared.node]) {
          if (cosines[other.node] == 0) met.push_back({other.node, 0});
          cosines[other.node] += shared.weight * other.weight;
        }
      }
      for (Link& link : met) std::swap(link.weight, cosines[link.node]);
      std::erase_if(met, [&](const Link& link) { return link.node == node || link.weight == 0; });
      weigh(met, rule);
      nearest[node] = met;
    }
  });
  return plus_transpose(std::move(nearest));
}

}  // namespace coterie
