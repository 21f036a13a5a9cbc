#include "groups/pricing/greedy.hpp"

#include <algorithm>
#include <numeric>

namespace coterie::groups {
namespace {

/// A region gets about this many passes over its rows, however many starts it offers.
constexpr Work kPassesPerRegion = 60;

}  // namespace

Work GreedySearch::run(const Program& program, const Region& region, double ratio, Lists& found) {
  work_ = 0;
  const Work limit = kPassesPerRegion * std::ssize(region.rows());
  visited_by_.assign(region.size(), region.size());
  for (const Local seed : region.seeds()) {
    for (const Link& start : region.links(seed)) {
      // A start inside a clique already grown from this seed would mostly grow it again.
      const auto visited = [&](Local vertex) { return visited_by_[vertex] == seed; };
      if (start.dual <= 0 || std::ranges::all_of(region.others(start), visited)) continue;
      grow(program, region, ratio, seed, start, found);
      if (work_ > limit) return work_;
    }
  }
  return work_;
}

void GreedySearch::grow(const Program& program, const Region& region, double ratio, Local seed,
                        const Link& start, Lists& found) {
  state_.assign(region.size(), {});
  candidates_.resize(region.size());
  std::iota(candidates_.begin(), candidates_.end(), 0);
  clique_.clear();
  value_ = 0;
  add(region, seed);
  for (const Local vertex : region.others(start)) add(region, vertex);

  std::size_t best_size = 0;
  while (true) {
    if (value_ > ratio * program.cost(clique_.size())) {
      ratio = value_ / program.cost(clique_.size());
      best_size = clique_.size();
    }
    const double needed = choose(static_cast<int>(clique_.size()), region.order() - 1);
    work_ += 10 + std::ssize(candidates_);
    std::erase_if(candidates_,
                  [&](Local v) { return state_[v].chosen || state_[v].closed < needed; });
    if (candidates_.empty() || std::ssize(clique_) >= program.max_size()) break;
    add(region, std::ranges::max(candidates_, {}, [&](Local v) { return state_[v].gain; }));
  }
  for (const Local vertex : clique_) visited_by_[vertex] = seed;
  if (best_size == 0) return;
  region.name(std::span(clique_).first(best_size), names_);
  found.push_back(names_);
}

void GreedySearch::add(const Region& region, Local vertex) {
  value_ += state_[vertex].gain;
  state_[vertex].chosen = true;
  clique_.push_back(vertex);
  const auto open = [&](Local other) { return !state_[other].chosen; };
  for (const Link& link : region.links(vertex)) {
    Local remaining = link.peer;
    if (region.order() > 2) {
      if (std::ranges::count_if(region.others(link), open) != 1) continue;
      remaining = *std::ranges::find_if(region.others(link), open);
    }
    state_[remaining].gain += link.dual;
    ++state_[remaining].closed;
  }
  work_ += std::ssize(region.links(vertex));
}

}  // namespace coterie::groups
