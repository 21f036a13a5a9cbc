#include "groups/pricing/region.hpp"

#include <algorithm>
#include <numeric>

namespace coterie::groups {

template <class Whole>
Work Region::gather(const Subsets& subsets, std::span<const Vertex> seeds, Whole&& whole) {
  order_ = subsets.order();
  if (local_.size() < subsets.vertices()) local_.resize(subsets.vertices());
  vertices_.clear();
  const auto inside = [&](Vertex vertex) {
    return local_[vertex] < vertices_.size() && vertices_[local_[vertex]] == vertex;
  };
  const RowRange own = subsets.starting_with(seeds[0]);
  for (Row row = own.begin; row < own.end; ++row) {
    for (const Vertex vertex : subsets[row]) {
      if (inside(vertex)) continue;
      local_[vertex] = vertices_.size();
      vertices_.push_back(vertex);
    }
  }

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

Work Region::plan(const Subsets& subsets, Lists& regions) {
  Work rows = 0;
  Region region;
  std::vector<bool> planned(subsets.vertices());
  const auto wanted = [&](Vertex v) { return !planned[v] && subsets.starting_with(v).size() > 0; };
  std::vector<Vertex> seeds;
  for (Vertex vertex = 0; vertex < subsets.vertices(); ++vertex) {
    if (!wanted(vertex)) continue;
    seeds.clear();
    region.gather(subsets, {&vertex, 1}, [&](Vertex seed) {
      if (wanted(seed)) seeds.push_back(seed);
      planned[seed] = true;
    });
    regions.push_back(seeds);
    rows += std::ssize(region.rows_);
  }
  return rows;
}

Work Region::load(const Subsets& subsets, std::span<const Vertex> seeds,
                  std::span<const double> duals, double sign) {
  const Work work = gather(subsets, seeds, [](Vertex) {});
  seeds_.clear();
  for (const Vertex seed : seeds) seeds_.push_back(local_[seed]);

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
