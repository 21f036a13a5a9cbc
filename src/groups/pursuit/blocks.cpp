#include "groups/pursuit/blocks.hpp"

#include <algorithm>
#include <atomic>

#include "core/blocks.hpp"
#include "groups/model/disjoint_sets.hpp"

namespace coterie::groups {
namespace {

/// Parts the columns so that no two parts share a row that still binds after the fixed totals.
Lists linked_blocks(const Program& program, const Columns& columns, std::span<const Column> usable,
                    std::span<const double> fixed) {
  DisjointSets sets(usable.size());
  std::vector<std::uint32_t> holder(program.rows(), usable.size());
  for (std::uint32_t index = 0; index < usable.size(); ++index) {
    for (const Row row : columns.rows(usable[index])) {
      if (std::isinf(program.upper(row)) && fixed[row] >= program.lower(row)) continue;
      if (holder[row] < index) sets.unite(holder[row], index);
      holder[row] = index;
    }
  }
  return Lists::gather(usable.size(), [&](auto add) {
    for (std::uint32_t index = 0; index < usable.size(); ++index) {
      add(sets.find(index), usable[index]);
    }
  });
}

}  // namespace

bool solve_blocks(const Program& program, const Columns& columns, std::span<const Column> free,
                  int largest, std::vector<double>& weights, Budget& budget,
                  const BlockSolver& solve) {
  if (free.empty() || budget.exhausted()) return free.empty();
  weights.resize(columns.size());
  std::vector<double> others = weights;
  for (const Column column : free) others[column] = 0;
  const std::vector<double> fixed = columns.totals(others);
  const auto full = [&](Row row) { return program.full(row, fixed[row]); };

  std::vector<Column> usable;
  for (const Column column : free) {
    if (std::ranges::none_of(columns.rows(column), full)) {
      usable.push_back(column);
    } else {
      weights[column] = 0;
    }
  }
  const Lists blocks = linked_blocks(program, columns, usable, fixed);

  const double work_per_column = static_cast<double>(budget.left()) / std::ssize(free);
  std::atomic<Work> spent = 0;
  std::atomic<bool> complete = true;
  for_each_block(blocks.size(), 16, [&](std::size_t begin, std::size_t end) {
    for (std::size_t index = begin; index < end && !budget.stopped(); ++index) {
      const std::span<const Column> block = blocks[index];
      const auto in_use = std::ranges::count_if(block, [&](Column c) { return weights[c] > 0; });
      if (in_use > largest) complete = false;
      if (in_use == 0 || in_use > largest) continue;
      Simplex simplex(program, columns, block, fixed);
      Budget share = budget.another(static_cast<Work>(work_per_column * std::ssize(block)));
      const std::vector<double> solved = solve(simplex, share);
      for (std::size_t i = 0; i < solved.size(); ++i) weights[block[i]] = solved[i];
      if (solved.empty()) complete = false;
      spent += share.spent();
    }
  });
  budget.spend(spent);
  return complete && !budget.stopped();
}

}  // namespace coterie::groups
