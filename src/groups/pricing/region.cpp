#include "groups/pricing/region.hpp"

#include <algorithm>
#include <atomic>
#include <numeric>

namespace coterie::groups {
namespace {

/// A plan keeps a region's rows if they are at most this many for each row of its first vertex.
constexpr std::size_t kKeptRows = 12;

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
      subsets.prefetch(vertex);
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

Region& Region::of_this_thread() {
  thread_local Region region;
  return region;
}

Region::Plan Region::plan(const Subsets& subsets) {
  // A vertex's leader is the first whose region holds all its rows. A vertex that has an earlier
  // leader leads no other, so it does not matter whether a thread learns that in time to skip it.
  std::vector<std::atomic<Vertex>> leaders(subsets.vertices());
  for (Vertex vertex = 0; vertex < leaders.size(); ++vertex) {
    leaders[vertex].store(vertex, std::memory_order_relaxed);
  }
  const auto has_rows = [&](Vertex vertex) { return subsets.starting_with(vertex).size() > 0; };
  const auto leads = [&](Vertex vertex) { return leaders[vertex] == vertex && has_rows(vertex); };
  std::vector<Row> sizes(subsets.vertices());
  Plan plan;
  plan.rows = Lists::generate(subsets.vertices(), [&](Vertex vertex, std::vector<Row>& kept) {
    if (!leads(vertex)) return;
    Region& region = of_this_thread();
    region.find_vertices(subsets, vertex);
    region.find_rows(subsets, [&](Vertex seed) {
      Vertex known = leaders[seed];
      while (vertex < known && !leaders[seed].compare_exchange_weak(known, vertex)) {
      }
    });
    sizes[vertex] = region.rows_.size();
    if (sizes[vertex] > kKeptRows * subsets.starting_with(vertex).size()) return;
    kept.insert(kept.end(), region.rows_.begin(), region.rows_.end());
  });

  std::vector<std::uint32_t> index(subsets.vertices());
  std::uint32_t regions = 0;
  for (Vertex vertex = 0; vertex < subsets.vertices(); ++vertex) {
    if (!leads(vertex)) continue;
    index[vertex] = regions++;
    plan.total_rows += sizes[vertex];
  }
  plan.seeds = Lists::gather(regions, [&](auto add) {
    for (Vertex vertex = 0; vertex < subsets.vertices(); ++vertex) {
      if (has_rows(vertex)) add(index[leaders[vertex]], vertex);
    }
  });
  return plan;
}

template <std::size_t kOrder>
void Region::link(const Subsets& subsets, std::span<const double> duals, double sign) {
  const std::size_t order = kOrder == 2 ? 2 : order_;
  first_.assign(size() + 2, 0);
  ends_.resize(rows_.size() * order);

  for (std::size_t index = 0; index < rows_.size(); ++index) {
    __builtin_prefetch(&duals[rows_[index]]);
    for (std::size_t i = 0; i < order; ++i) {
      const Local end = local_[subsets[rows_[index]][i]];
      ends_[(index * order) + i] = end;
      ++first_[end + 2];
    }
  }
  std::partial_sum(first_.begin(), first_.end(), first_.begin());
  links_.resize(first_.back());
  others_.clear();
  for (std::size_t index = 0; index < rows_.size(); ++index) {
    const std::span<const Local, kOrder> ends(&ends_[index * order], order);
    const double dual = sign * duals[rows_[index]];
    for (std::size_t i = 0; i < order; ++i) {
      const Local peer = order == 2 ? ends[1 - i] : others_.size();
      links_[first_[ends[i] + 1]++] = {.dual = dual, .peer = peer};
      for (std::size_t k = 0; order > 2 && k < order; ++k) {
        if (k != i) others_.push_back(ends[k]);
      }
    }
  }
}

Work Region::load(const Subsets& subsets, const Plan& plan, std::size_t index,
                  std::span<const double> duals, double sign) {
  const Vertex leader = plan.seeds[index][0];
  find_vertices(subsets, leader);
  Work work = 20 * Work{size()};
  rows_.assign(plan.rows[leader].begin(), plan.rows[leader].end());
  if (rows_.empty()) work += find_rows(subsets, [](Vertex) {});
  seeds_.clear();
  for (const Vertex seed : plan.seeds[index]) seeds_.push_back(local_[seed]);

  order_ == 2 ? link<2>(subsets, duals, sign) : link<std::dynamic_extent>(subsets, duals, sign);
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
