#include "groups/pricing/exact.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>

namespace coterie::groups {
namespace {

constexpr std::uint64_t kChosen = std::numeric_limits<std::uint64_t>::max();
/// Once the budget is spent, the ratio is raised by this, then by twice as much, and so on.
constexpr double kFirstConcession = 4e-3;
/// A seed whose first bound is this many times the ratio, with less effort than this left for each
/// row, keeps that bound: conceding step by step would cost much and end little lower.
constexpr double kHopelessRatio = 3;
constexpr Work kHopelessEffort = 500;
/// Equal shares bound small cliques well enough; from this size on the roof pays for itself.
constexpr int kRoofSize = 8;
/// The roof is lowered again while that leaves less than this share of its excess.
constexpr double kRoofProgress = 0.8;
/// Bounds the memory of one search, beside a few copies of its region.
constexpr std::size_t kMostLinks = 1 << 23;

}  // namespace

double ExactSearch::maximise(const Program& program, const Region& region, double ratio, Aim aim,
                             Budget& budget, Lists& found) {
  const CliqueVisit record = [&](std::span<const Vertex> clique, double value) {
    found.push_back(clique);
    return value / program.cost(clique.size());
  };
  visit_ = &record;
  ratio_ = ratio;
  slack_ = 0;
  maximising_ = true;
  aim_ = aim;
  start(program, region, budget);
  return ratio_;
}

bool ExactSearch::enumerate(const Program& program, const Region& region, double ratio,
                            double slack, Budget& budget, const CliqueVisit& visit) {
  visit_ = &visit;
  ratio_ = ratio;
  slack_ = slack;
  maximising_ = false;
  aim_ = Aim::cliques;
  start(program, region, budget);
  return complete_;
}

void ExactSearch::start(const Program& program, const Region& region, Budget& budget) {
  program_ = &program;
  region_ = &region;
  budget_ = &budget;
  complete_ = true;
  roof_ready_ = false;
  concession_ = kFirstConcession;
  next_concession_ = 0;
  mark_.assign(region.size(), 0);
  clique_.clear();
  candidates_.clear();
  links_.clear();
  for (Local vertex = 0; vertex < region.size(); ++vertex) {
    const std::uint32_t begin = links_.size();
    links_.insert(links_.end(), region.links(vertex).begin(), region.links(vertex).end());
    candidates_.push_back(
        {.vertex = vertex, .begin = begin, .end = static_cast<std::uint32_t>(links_.size())});
  }
  explore({.most = program.max_size()});
}

void ExactSearch::explore(Node node) {
  while (candidates_.size() > node.first) {
    mark_open(node);
    if (std::ranges::none_of(region_->seeds(), [&](Local seed) { return mark_[seed] >= stamp_; })) {
      return;
    }
    const std::size_t before = candidates_.size();
    double best_ratio = bound_by_shares(node);
    if (region_->order() == 2 && node.most >= kRoofSize && candidates_.size() > node.first) {
      best_ratio = std::min(best_ratio, bound_by_roof(node));
    }
    if (candidates_.size() == node.first) return;
    if (out_of_effort(best_ratio)) return;
    // Fewer candidates give a better bound, which is cheaper than branching.
    if (8 * (before - candidates_.size()) > before - node.first) continue;

    include(node, take_branch(node));
  }
}

bool ExactSearch::out_of_effort(double best_ratio) {
  const bool too_deep =
      links_.size() > kMostLinks + (3 * region_->rows().size() * region_->order());
  const bool hopeless = aim_ == Aim::bound && clique_.size() == 1 &&
                        best_ratio > kHopelessRatio * ratio_ &&
                        budget_->left() < kHopelessEffort * std::ssize(region_->rows());
  if (too_deep || hopeless) budget_->give_up();
  if (!budget_->exhausted()) return false;
  complete_ = false;
  if (!maximising_) return true;
  if (too_deep || hopeless || budget_->stopped()) {
    ratio_ = std::max(ratio_, best_ratio);
    return true;
  }
  if (next_concession_ == 0) {
    next_concession_ = std::max(budget_->spent() + budget_->left(), budget_->spent() / 2);
  }
  for (; next_concession_ <= budget_->spent() && ratio_ < best_ratio; concession_ *= 2) {
    ratio_ = std::min(best_ratio, ratio_ * (1 + concession_));
    next_concession_ += 1 + (next_concession_ / 8);
  }
  return false;
}

void ExactSearch::mark_open(const Node& node) {
  ++stamp_;
  for (const Candidate& candidate : candidates_of(node)) {
    mark_[candidate.vertex] = stamp_;
  }
}

int ExactSearch::open_ends(const Link& link) const {
  int open = 0;
  for (const Local other : region_->others(link)) {
    if (mark_[other] < stamp_) return -1;
    open += static_cast<int>(mark_[other] == stamp_);
  }
  return open;
}

void ExactSearch::tabulate(Candidate& candidate, std::size_t column, std::size_t width, int most) {
  const Link* const links = links_.data() + candidate.begin;
  const std::size_t count = candidate.end - candidate.begin;
  const bool pairs = region_->order() == 2;
  if (!pairs) {
    scratch_.clear();
    for (std::size_t i = 0; i < count; ++i) {
      scratch_.push_back(links[i].dual / (1 + open_ends(links[i])));
    }
    std::ranges::sort(scratch_, std::greater());
  }
  double whole = candidate.gain;
  double shared = candidate.gain;
  std::size_t used = 0;
  for (int t = 0; t < most && partners_[t] <= count; ++t) {
    for (; used < partners_[t]; ++used) {
      whole += links[used].dual;
      shared += pairs ? links[used].dual / 2 : scratch_[used];
    }
    if (whole > marginal_[t]) table_[(t * width) + column] = shared;
  }
}

double ExactSearch::bound_by_shares(Node& node) {
  const std::span<Candidate> candidates = candidates_of(node);
  const std::size_t width = candidates.size();
  const int size = static_cast<int>(clique_.size());
  const int order = region_->order();
  Work work = 50;
  std::size_t longest = 0;
  for (Candidate& candidate : candidates) {
    work += candidate.end - candidate.begin;
    std::uint32_t kept = candidate.begin;
    for (std::uint32_t i = candidate.begin; i < candidate.end; ++i) {
      links_[kept] = links_[i];
      kept += static_cast<std::uint32_t>(open_ends(links_[i]) >= 0);
    }
    candidate.end = kept;
    candidate.wanted = false;
    longest = std::max<std::size_t>(longest, kept - candidate.begin);
  }

  partners_.clear();
  marginal_.clear();
  for (int t = 1; t <= std::min<int>(node.most, width); ++t) {
    const double partners = choose(size + t - 1, order - 1) - choose(size, order - 1);
    if (partners > static_cast<double>(longest)) break;
    partners_.push_back(static_cast<std::size_t>(partners));
    const double without = program_->cost(size + t - 1);
    marginal_.push_back(maximising_ && std::isfinite(without)
                            ? ratio_ * (program_->cost(size + t) - without)
                            : -kInfinity);
  }
  const int most = static_cast<int>(partners_.size());
  table_.assign(most * width, -kInfinity);
  for (std::size_t i = 0; i < width; ++i) tabulate(candidates[i], i, width, most);
  work += 3 * std::ssize(table_);

  double best_ratio = 0;
  node.most = 0;
  for (int t = 1; t <= most; ++t) {
    const double cost = program_->cost(size + t);
    const std::span<const double> brings(table_.data() + ((t - 1) * width), width);
    const double needed = (ratio_ * cost) - slack_ - node.value;
    if (std::isinf(cost) || t * std::ranges::max(brings) <= needed) continue;
    scratch_.clear();
    std::ranges::copy_if(brings, std::back_inserter(scratch_),
                         [](double x) { return x > -kInfinity; });
    if (std::ssize(scratch_) < t) continue;
    std::ranges::nth_element(scratch_, scratch_.begin() + t - 1, std::greater());
    work += 8 * std::ssize(scratch_);
    const double surplus = std::accumulate(scratch_.begin(), scratch_.begin() + t, -needed);
    if (surplus <= 0) continue;
    node.most = t;
    best_ratio = std::max(best_ratio, ratio_ + (surplus / cost));
    // A candidate outside the best t has to replace the last of them.
    want(node, brings, scratch_[t - 1] - surplus);
  }
  budget_->spend(work);
  drop_unwanted(node);
  return best_ratio;
}

double ExactSearch::bound_by_roof(const Node& node) {
  const std::span<Candidate> candidates = candidates_of(node);
  if (!std::exchange(roof_ready_, true)) roof_.reset(*region_);
  open_.clear();
  scratch_.clear();
  for (Candidate& candidate : candidates) {
    open_.push_back(candidate.vertex);
    scratch_.push_back(candidate.gain);
  }
  budget_->spend(roof_.start(open_, scratch_));

  const std::size_t size = clique_.size();
  const double chord = (column_norm(size + node.most, 2) - column_norm(size, 2)) / node.most;
  double excess = kInfinity;
  for (double before = 0; before == 0 || (excess > 0 && excess < kRoofProgress * before);) {
    budget_->spend(roof_.lower(ratio_ * chord));
    before = std::exchange(excess, 0);
    for (Candidate& candidate : candidates) candidate.wanted = false;
    scratch_.assign(roof_.slopes().begin(), roof_.slopes().end());
    std::ranges::sort(scratch_, std::greater());
    double sum = node.value + roof_.intercept() + slack_;
    for (std::size_t t = 1; t <= std::min<std::size_t>(node.most, candidates.size()); ++t) {
      sum += scratch_[t - 1];
      const double surplus = sum - (ratio_ * program_->cost(size + t));
      if (surplus <= 0) continue;
      want(node, roof_.slopes(), scratch_[t - 1] - surplus);
      excess = std::max(excess, surplus / program_->cost(size + t));
    }
  }
  roof_.finish(open_);
  drop_unwanted(node);
  return ratio_ + excess;
}

void ExactSearch::want(const Node& node, std::span<const double> brings, double threshold) {
  const std::span<Candidate> candidates = candidates_of(node);
  for (std::size_t i = 0; i < brings.size(); ++i) candidates[i].wanted |= brings[i] > threshold;
}

void ExactSearch::drop_unwanted(const Node& node) {
  const auto dropped = std::ranges::remove(candidates_of(node), false, &Candidate::wanted);
  candidates_.resize(candidates_.size() - dropped.size());
}

ExactSearch::Candidate ExactSearch::take_branch(const Node& node) {
  const std::span<Candidate> candidates = candidates_of(node);
  // A lone seed must join. Otherwise settle the vertex whose duals make the bound loosest.
  const auto priority = [&](const Candidate& candidate) {
    if (region_->seeds().size() == 1 && candidate.vertex == region_->seeds()[0]) return kInfinity;
    double sum = 0;
    for (std::uint32_t i = candidate.begin; i < candidate.end; ++i) sum += std::abs(links_[i].dual);
    return sum;
  };
  scratch_.clear();
  std::ranges::transform(candidates, std::back_inserter(scratch_), priority);
  Candidate& best = candidates[std::ranges::max_element(scratch_) - scratch_.begin()];
  const Candidate taken = std::exchange(best, candidates_.back());
  candidates_.pop_back();
  return taken;
}

void ExactSearch::include(const Node& node, const Candidate& newcomer) {
  const double new_rows = choose(static_cast<int>(clique_.size()), region_->order() - 2);
  const Node child{
      .first = candidates_.size(), .value = node.value + newcomer.gain, .most = node.most - 1};
  clique_.push_back(newcomer.vertex);
  if (child.value > (ratio_ * program_->cost(clique_.size())) - slack_) {
    region_->name(clique_, names_);
    ratio_ = (*visit_)(names_, child.value);
  }

  mark_open(node);
  mark_[newcomer.vertex] = kChosen;
  const std::size_t links_before = links_.size();
  for (std::size_t i = node.first; i < child.first && child.most > 0; ++i) {
    const Candidate parent = candidates_[i];
    Candidate candidate = parent;
    candidate.begin = links_.size();
    int closed = 0;
    for (std::uint32_t k = parent.begin; k < parent.end; ++k) {
      const Link link = links_[k];
      const int open = open_ends(link);
      if (open > 0) links_.push_back(link);
      if (open != 0) continue;
      candidate.gain += link.dual;
      ++closed;
    }
    budget_->spend(2 * Work{parent.end - parent.begin});
    if (closed == new_rows) {
      candidate.end = links_.size();
      candidates_.push_back(candidate);
    } else {
      links_.resize(candidate.begin);
    }
  }
  explore(child);

  candidates_.resize(child.first);
  links_.resize(links_before);
  mark_[newcomer.vertex] = 0;
  clique_.pop_back();
}

}  // namespace coterie::groups
