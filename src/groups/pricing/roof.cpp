#include "groups/pricing/roof.hpp"

#include <algorithm>

#include "groups/model/program.hpp"

namespace coterie::groups {
namespace {

/// Few are needed, as each node starts from the θ of the one before.
constexpr int kPasses = 2;

}  // namespace

void Roof::reset(const Region& region) {
  size_ = region.size();
  terms_.assign(std::size_t{size_} * size_, {.dual = -kInfinity});
  for (Local v = 0; v < size_; ++v) {
    for (const Link& link : region.links(v)) {
      term(v, link.peer) = {.dual = link.dual, .theta = std::max(link.dual, 0.0) / 2};
    }
  }
}

Work Roof::start(std::span<const Local> vertices, std::span<const double> gains) {
  slopes_.assign(gains.begin(), gains.end());
  attracting_.clear();
  repelling_.clear();
  // By diagonals, so that consecutive updates seldom wait for each other.
  for (std::uint32_t step = 1; step < vertices.size(); ++step) {
    for (std::uint32_t v = 0, w = step; w < vertices.size(); ++v, ++w) {
      const Term& t = term(vertices[v], vertices[w]);
      (t.dual >= 0 ? attracting_ : repelling_).push_back({.v = v, .w = w, .term = t});
      slopes_[v] += t.dual >= 0 ? t.theta : -t.theta;
      slopes_[w] += t.dual >= 0 ? t.dual - t.theta : -t.theta;
    }
  }
  return 6 * (std::ssize(attracting_) + std::ssize(repelling_));
}

Work Roof::lower(double member_cost) {
  for (int pass = 0; pass < kPasses; ++pass) {
    for (auto& [v, w, t] : repelling_) {
      const double excess = ((slopes_[v] + slopes_[w]) / 2) - member_cost;
      const double step = std::min(std::max(excess, -t.theta), -t.dual - t.theta);
      t.theta += step;
      slopes_[v] -= step;
      slopes_[w] -= step;
    }
    for (auto& [v, w, t] : attracting_) {
      const double step =
          std::min(std::max((slopes_[w] - slopes_[v]) / 2, -t.theta), t.dual - t.theta);
      t.theta += step;
      slopes_[v] += step;
      slopes_[w] -= step;
    }
  }

  intercept_ = 0;
  for (const Pair& pair : repelling_) intercept_ += pair.term.theta;
  return Work{2} * kPasses * (std::ssize(attracting_) + std::ssize(repelling_));
}

void Roof::finish(std::span<const Local> vertices) {
  for (const auto& [v, w, t] : attracting_) term(vertices[v], vertices[w]) = t;
  for (const auto& [v, w, t] : repelling_) term(vertices[v], vertices[w]) = t;
}

}  // namespace coterie::groups
