#include "groups/pricing/region.hpp"

#include <algorithm>
#include <numeric>

namespace coterie::groups {

namespace {

/// A plan keeps up to this many of its regions' rows for each row of the piece.
constexpr Work kKeptRows = 8;

}  // namespace

void Region::find_vertices(const Subsets& subsets, Vertex first) {
  order_ = subsets.order();
  if (local_.size() < subsets.vertices()) local_.resize(subsets.vertices());
  vertices_.clear();
  const RowRange own = subsets.starting_with(first);
  for (Row row = own.begin; row < own.end; ++row) {
    for (const Vertex vertex : subsets[row]) {
      if (holds(vertex)) continue;
      local_[vertex] = vertices_.size();
      vertices_.push_back(vertex);
    }
  }
}

template <class Whole>
Work Region::find_rows(const Subsets& subsets, Whole&& whole) {
  const auto inside = [&](Vertex vertex) { return holds(vertex); };
  Work work = 0;
  rows_.clear();
  for (const Vertex vertex : vertices_) {
    const RowRange range = subsets.starting_with(vertex);
    const std::size_t before = rows_.size();
    for (Row row = range.begin; row < range.end; ++row) {
      if (inside(subsets.last(row)) && (order_ == 2 || std::ranges::all_of(subsets[row], inside))) {
        rows_.push_back(row);
      }
    }
    if (rows_.size() - before == range.size()) whole(vertex);
    work += 10 + (2 * range.size());
  }
  return work;
}

Region::Plan Region::plan(const Subsets& subsets) {
  Plan plan;
  Region region;
  std::vector<bool> planned(subsets.vertices());
  const auto wanted = [&](Vertex v) { return !planned[v] && subsets.starting_with(v).size() > 0; };
  std::vector<Vertex> seeds;
  for (Vertex vertex = 0; vertex < subsets.vertices(); ++vertex) {
    if (!wanted(vertex)) continue;
    seeds.clear();
    region.find_vertices(subsets, vertex);
    region.find_rows(subsets, [&](Vertex seed) {
      if (wanted(seed)) seeds.push_back(seed);
      planned[seed] = true;
    });
    plan.seeds.push_back(seeds);
    plan.total_rows += std::ssize(region.rows_);
    if (plan.total_rows <= kKeptRows * subsets.rows()) plan.rows.push_back(region.rows_);
  }
  return plan;
}

Work Region::load(const Subsets& subsets, const Plan& plan, std::size_t index,
                  std::span<const double> duals, double sign) {
  find_vertices(subsets, plan.seeds[index][0]);
  Work work = 20 * Work{size()};
  if (index < plan.rows.size()) {
    rows_.assign(plan.rows[index].begin(), plan.rows[index].end());
  } else {
    work += find_rows(subsets, [](Vertex) {});
  }
  seeds_.clear();
  for (const Vertex seed : plan.seeds[index]) seeds_.push_back(local_[seed]);

  first_.assign(size() + 2, 0);
  for (const Row row : rows_) {
    for (const Vertex vertex : subsets[row]) ++first_[local_[vertex] + 2];
  }
  std::partial_sum(first_.begin(), first_.end(), first_.begin());
  links_.resize(first_.back());
  others_.clear();
  for (const Row row : rows_) {
    const std::span<const Vertex> tuple = subsets[row];
    for (int i = 0; i < order_; ++i) {
      const Local peer = order_ == 2 ? local_[tuple[1 - i]] : others_.size();
      links_[first_[local_[tuple[i]] + 1]++] = {.dual = sign * duals[row], .peer = peer};
      for (int k = 0; order_ > 2 && k < order_; ++k) {
        if (k != i) others_.push_back(local_[tuple[k]]);
      }
    }
  }
  return work + (3 * std::ssize(links_));
}

Work Region::sort_links() {
  for (Local local = 0; local < size(); ++local) {
    std::sort(links_.begin() + first_[local], links_.begin() + first_[local + 1],
              [](const Link& a, const Link& b) { return a.dual > b.dual; });
  }
  return 15 * std::ssize(links_);
}

void Region::name(std::span<const Local> locals, std::vector<Vertex>& names) const {
  names.clear();
  for (const Local local : locals) names.push_back(vertices_[local]);
  std::ranges::sort(names);
}

}  // namespace coterie::groups
