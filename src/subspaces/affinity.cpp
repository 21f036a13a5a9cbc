#include "subspaces/affinity.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/parallel.hpp"
#include "linalg/select.hpp"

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

/// Finds the profiles most like a given one. Keeps its buffers between calls.
class Comparison {
 public:
  /// `holders` is the transpose of `profiles`.
  Comparison(const Graph& profiles, const Graph& holders)
      : profiles_(profiles), holders_(holders), sums_(profiles.size()), met_(profiles.size() + 1) {}

  /// At least the `count` greatest positive cosines with other nodes, if there are so many.
  std::vector<Link> most_alike(std::uint32_t node, std::size_t count) {
    std::size_t size = 0;
    for (const Link shared : profiles_[node]) {
      for (const Link other : holders_[shared.node]) {
        // Whether a node is new is a coin toss, so it is listed without a branch.
        const float before = sums_[other.node];
        const float after = before + (shared.weight * other.weight);
        sums_[other.node] = after;
        met_[size] = other.node;
        size += static_cast<std::size_t>(before <= 0) & static_cast<std::size_t>(after > 0);
      }
    }
    sums_[node] = 0;
    cosines_.resize(size);
    for (std::size_t i = 0; i < size; ++i) cosines_[i] = std::exchange(sums_[met_[i]], 0);
    const float level = level_under_largest(cosines_, 0, count);
    std::vector<Link> links;
    for (std::size_t i = 0; i < size; ++i) {
      if (cosines_[i] > level) links.push_back({met_[i], cosines_[i]});
    }
    return links;
  }

 private:
  const Graph& profiles_;
  const Graph& holders_;
  std::vector<float> sums_;  // by node, and zeros between calls
  std::vector<std::uint32_t> met_;
  std::vector<float> cosines_;
};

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
    Comparison comparison(profiles, holders);
    for (std::uint32_t node = begin; node < end; ++node) {
      nearest[node] = comparison.most_alike(node, rule.count);
      weigh(nearest[node], rule);
    }
  });
  return plus_transpose(std::move(nearest));
}

}  // namespace coterie
