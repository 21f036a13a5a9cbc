#include "groups/pricing/pricer.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <mutex>

#include "groups/pricing/exact.hpp"
#include "groups/pricing/greedy.hpp"
#include "groups/pricing/region.hpp"

namespace coterie::groups {
namespace {

/// In a region of n vertices, duals within this over n of zero count as small.
constexpr double kSmallDual = 10;

/// Every region gets the effort of this many rows beside its own.
constexpr Work kRegionAllowance = 300;

/// Regions are many and small, so each thread reuses one set of buffers.
struct Workspace {
  Region& region = Region::of_this_thread();
  GreedySearch greedy;
  ExactSearch exact;
};

Workspace& workspace() {
  thread_local Workspace instance;
  return instance;
}

}  // namespace

Pricer::Pricer(const Program& program)
    : program_(&program),
      plan_(Region::plan(program.subsets())),
      block_(1 + (plan_.seeds.size() / (1 + (program.rows() / 512)))),
      priced_(filled<double>(program.rows())) {}

/// Calls search(region, sign, found), which returns its work, for each region and sign.
template <class Search>
Violations Pricer::search_regions(Budget& budget, Search&& search) const {
  std::vector<Lists> positive((plan_.seeds.size() + block_ - 1) / block_);
  std::vector<Lists> negative(program_->rules().allow_negative ? positive.size() : 0);
  std::atomic<Work> total = 0;
  // The hardest regions are those of busy vertices, which are numbered last.
  for_each_index(positive.size(), 1, [&](std::size_t turn) {
    const std::size_t block = positive.size() - 1 - turn;
    const std::size_t end = std::min((block + 1) * block_, plan_.seeds.size());
    Work work = 0;
    for (std::size_t region = block * block_; region < end && !budget.stopped(); ++region) {
      work += search(region, 1.0, positive[block]);
      if (!negative.empty()) work += search(region, -1.0, negative[block]);
    }
    total += work;
  });
  budget.spend(total);
  Violations found;
  found.positive.append(positive);
  found.negative.append(negative);
  return found;
}

Violations Pricer::greedy(std::span<const double> duals, double ratio, Budget& budget) {
  const Subsets& subsets = program_->subsets();
  std::vector<std::atomic<bool>> moved(subsets.vertices());
  for_each_index(subsets.rows(), kRowsPerTask, [&](Row row) {
    if (std::abs(duals[row] - priced_[row]) <= ratio - 1) return;
    priced_[row] = duals[row];
    for (const Vertex vertex : subsets[row]) {
      if (!moved[vertex]) moved[vertex].store(true, std::memory_order_relaxed);
    }
  });
  budget.spend(subsets.rows());
  return search_regions(budget, [&](std::size_t index, double sign, Lists& found) {
    if (std::ranges::none_of(plan_.seeds[index], [&](Vertex seed) { return moved[seed].load(); })) {
      return Work{0};
    }
    auto& [region, greedy, exact] = workspace();
    const Work work = region.load(subsets, plan_, index, duals, sign);
    return work + greedy.run(*program_, region, ratio, found);
  });
}

Pricer::Proof Pricer::exact(std::span<const double> duals, double ratio, Work effort,
                            Budget& budget, Aim aim) const {
  std::vector shrink = filled(duals.size(), ratio);
  std::vector<bool> frustrated(duals.size());
  std::mutex mutex;
  effort = std::min(effort, budget.left() / (2 * plan_.total_rows));
  Proof proof;
  proof.violations = search_regions(budget, [&](std::size_t index, double sign, Lists& found) {
    auto& [region, greedy, exact] = workspace();
    Work work = region.load(program_->subsets(), plan_, index, duals, sign);
    work += region.sort_links();
    Budget share = budget.another(effort * (kRegionAllowance + std::ssize(region.rows())));
    const double proven = exact.maximise(*program_, region, ratio, aim, share, found);
    if (proven > ratio) {
      const std::scoped_lock lock(mutex);
      for (const Row row : region.rows()) {
        shrink[row] = std::max(shrink[row], proven);
        if (!share.exhausted() || duals[row] * region.size() <= -kSmallDual) continue;
        if (!frustrated[row]) proof.frustrated.push_back(row);
        frustrated[row] = true;
      }
    }
    return work + share.spent();
  });
  if (budget.stopped()) return {};

  // Lowering a dual breaks no positive column's constraint, so each region can be shrunk alone.
  // With negative columns too, only one factor for all rows is safe.
  const bool uniform = program_->rules().allow_negative;
  if (uniform) std::ranges::fill(shrink, std::ranges::max(shrink));
  std::vector<double>& feasible = shrink;
  for_each_index(duals.size(), kRowsPerTask, [&](Row row) {
    feasible[row] = duals[row] / (uniform || duals[row] > 0 ? shrink[row] : ratio);
  });
  std::ranges::sort(proof.frustrated);
  proof.lower_bound = program_->dual_objective(feasible);
  return proof;
}

bool Pricer::enumerate(std::span<const double> duals, double ratio, double slack, Budget& budget,
                       const CliqueVisit& visit) const {
  // Not the thread's own, which it may lend to another search if `visit` waits for parallel work.
  Region region;
  ExactSearch exact;
  for (std::size_t index = 0; index < plan_.seeds.size(); ++index) {
    budget.spend(region.load(program_->subsets(), plan_, index, duals, 1));
    budget.spend(region.sort_links());
    if (!exact.enumerate(*program_, region, ratio, slack, budget, visit)) return false;
  }
  return true;
}

}  // namespace coterie::groups
