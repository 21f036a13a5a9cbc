#include "spectral/multilevel.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>

namespace coterie {
namespace {

using Nodes = std::vector<std::uint32_t>;

constexpr std::size_t kCoarsest = 32;     // nodes from which the eigenvector is cheap
constexpr std::size_t kLeastMerged = 12;  // no merged node has more than this share of the whole
constexpr int kMaxPasses = 8;
constexpr std::uint32_t kAlone = std::numeric_limits<std::uint32_t>::max();

/// Adds up links by their ends, in time that depends only on the number of links.
class Tally {
 public:
  explicit Tally(std::size_t nodes) : sums_(nodes) {}

  void add(std::uint32_t node, float weight) {
    if (sums_[node] == 0) links_.push_back({node, 0});
    sums_[node] += weight;
  }
  /// The sums so far, valid until the next call. Starts afresh.
  const std::vector<Link>& take() {
    for (Link& link : links_) std::swap(link.weight, sums_[link.node]);
    taken_.swap(links_);
    links_.clear();
    return taken_;
  }

 private:
  std::vector<float> sums_;
  std::vector<Link> links_;
  std::vector<Link> taken_;
};

/// A graph whose nodes stand for `sizes` nodes each, with the links among those as loops.
struct Level {
  const Graph& graph;
  Nodes sizes;
  std::vector<double> volumes = degrees(graph);
  std::size_t total = std::reduce(sizes.begin(), sizes.end(), std::size_t{0});
};

/// Connected sets of nodes. Each node that is still alone joins the neighbouring set that it is
/// most tied to for that set's volume.
std::vector<Nodes> merge_neighbours(const Level& level) {
  const Graph& graph = level.graph;
  Nodes leader(graph.size());
  std::iota(leader.begin(), leader.end(), 0);
  Nodes sizes = level.sizes;
  std::vector<double> volumes = level.volumes;
  Tally ties(graph.size());
  for (std::uint32_t node = 0; node < graph.size(); ++node) {
    if (sizes[node] > level.sizes[node]) continue;
    for (const Link& link : graph[node]) ties.add(leader[link.node], link.weight);
    double best = 0;
    for (const auto [set, weight] : ties.take()) {
      const double score = weight / std::sqrt(volumes[set]);
      if (score <= best || set == node) continue;
      if (sizes[set] + sizes[node] > level.total / kLeastMerged) continue;
      best = score;
      leader[node] = set;
    }
    if (leader[node] == node) continue;
    sizes[leader[node]] += sizes[node];
    volumes[leader[node]] += volumes[node];
  }
  std::vector<Nodes> sets;
  Nodes place(graph.size(), kAlone);
  for (std::uint32_t node = 0; node < graph.size(); ++node) {
    if (place[leader[node]] == kAlone) {
      place[leader[node]] = sets.size();
      sets.emplace_back();
    }
    sets[place[leader[node]]].push_back(node);
  }
  return sets;
}

/// Makes a node of each set, and gives its members the side that `cut` gives that node.
template <class Cut>
Sides cut_sets(const Level& level, std::span<const Nodes> sets, const Cut& cut) {
  Nodes set_of(level.graph.size());
  for (std::uint32_t set = 0; set < sets.size(); ++set) {
    for (const auto node : sets[set]) set_of[node] = set;
  }
  Graph graph(sets.size());
  Nodes sizes(sets.size());
  Tally ties(sets.size());
  for (std::uint32_t set = 0; set < sets.size(); ++set) {
    for (const auto node : sets[set]) {
      sizes[set] += level.sizes[node];
      for (const Link& link : level.graph[node]) ties.add(set_of[link.node], link.weight);
    }
    graph[set] = ties.take();
  }
  const Sides coarse = cut(Level{.graph = graph, .sizes = std::move(sizes)});
  Sides side(set_of.size());
  std::ranges::transform(set_of, side.begin(), [&](std::uint32_t set) { return coarse[set]; });
  return side;
}

/// Moves single nodes across for as long as that lowers the normalised cut.
Sides improve(const Level& level, std::size_t least_side, Sides side) {
  const Graph& graph = level.graph;
  std::vector<double> across(graph.size());  // each node's weight to the other side
  std::vector<double> outward(graph.size());
  std::array<double, 2> volume{};
  std::array<std::size_t, 2> size{};
  double cut = 0;
  for (std::uint32_t node = 0; node < graph.size(); ++node) {
    for (const Link& link : graph[node]) {
      across[node] += side[link.node] != side[node] ? link.weight : 0;
      outward[node] += link.node != node ? link.weight : 0;
    }
    volume[side[node]] += level.volumes[node];
    size[side[node]] += level.sizes[node];
    cut += across[node] / 2;
  }
  const auto try_move = [&](std::uint32_t node) {
    const std::uint8_t from = side[node];
    const std::uint8_t to = 1 - from;
    const double moved = level.volumes[node];
    const double new_cut = cut + outward[node] - (2 * across[node]);
    if (size[from] < least_side + level.sizes[node] ||
        new_cut * volume[0] * volume[1] >= cut * (volume[from] - moved) * (volume[to] + moved)) {
      return false;
    }
    for (const Link& link : graph[node]) {
      if (link.node != node) {
        across[link.node] += side[link.node] == to ? -link.weight : link.weight;
      }
    }
    across[node] = outward[node] - across[node];
    side[node] = to;
    cut = new_cut;
    volume[from] -= moved;
    volume[to] += moved;
    size[from] -= level.sizes[node];
    size[to] += level.sizes[node];
    return true;
  };
  bool moving = true;
  for (int pass = 0; pass < kMaxPasses && moving; ++pass) {
    moving = false;
    for (std::uint32_t node = 0; node < graph.size(); ++node) {
      if (across[node] > 0 && try_move(node)) moving = true;
    }
  }
  return side;
}

Sides cut_connected(const Level& level, std::size_t least_side, std::uint64_t seed,
                    const RunControl& control) {
  const std::size_t nodes = level.graph.size();
  const std::vector<Nodes> sets =
      nodes > kCoarsest ? merge_neighbours(level) : std::vector<Nodes>();
  const auto cut = [&](const Level& coarse) {
    return cut_connected(coarse, least_side, seed, control);
  };
  const bool shrinks = !sets.empty() && 10 * sets.size() < 9 * nodes;
  return improve(level, least_side,
                 shrinks ? cut_sets(level, sets, cut)
                         : sweep_cut(level.graph, level.sizes, least_side, seed, control).side);
}

/// Lets islands cross over whole. Left alone, each would take a later cut to set it apart.
Sides move_islands(const Level& level, std::size_t least_side, const Sides& side) {
  const std::vector<Nodes> islands = components(level.graph, side);
  if (islands.size() == 2) return side;
  Sides start;
  for (const Nodes& island : islands) start.push_back(side[island[0]]);
  return cut_sets(level, islands,
                  [&](const Level& coarse) { return improve(coarse, least_side, start); });
}

}  // namespace

Sides multilevel_cut(const Graph& graph, std::size_t least_side, std::uint64_t seed,
                     const RunControl& control) {
  const std::vector<Nodes> parts = components(graph);
  if (parts.size() > 1) return deal_components(graph.size(), parts);
  const Level level{.graph = graph, .sizes = Nodes(graph.size(), 1)};
  return move_islands(level, least_side, cut_connected(level, least_side, seed, control));
}

}  // namespace coterie
