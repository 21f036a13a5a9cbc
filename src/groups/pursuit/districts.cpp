#include "groups/pursuit/districts.hpp"

#include <algorithm>
#include <numeric>

namespace coterie::groups {
namespace {

constexpr Row kMostRows = 16'384;
/// Small sets of rows are gathered into districts of about this many.
constexpr Row kLeastRows = 4096;

}  // namespace

Districts::Districts(Row rows) : sets_(rows), sizes_(rows, 1) {}

bool Districts::join(std::span<const Row> rows) {
  roots_.clear();
  for (const Row row : rows) {
    const Row root = sets_.find(row);
    if (roots_.empty() || roots_.back() != root) roots_.push_back(root);
  }
  sort_distinct(roots_);
  Row size = 0;
  for (const Row root : roots_) size += sizes_[root];
  if (size > std::max<std::size_t>(kMostRows, 2 * rows.size()) && roots_.size() > 1) return false;
  for (const Row root : roots_) sets_.unite(roots_[0], root);
  sizes_[sets_.find(roots_[0])] = size;
  return true;
}

void Districts::update(const Columns& columns) {
  const std::size_t known = inside_.size() + border_.size();
  if (known == columns.size()) return;
  std::vector<Column> fresh(columns.size() - known);
  std::iota(fresh.begin(), fresh.end(), known);
  // The largest go first, which leaves the border with small ones.
  std::ranges::stable_sort(fresh, std::greater(),
                           [&](Column c) { return columns.members(c).size(); });
  const std::size_t before = inside_.size();
  for (const Column column : fresh)
    (join(columns.rows(column)) ? inside_ : border_).push_back(column);
  std::sort(inside_.begin() + before, inside_.end());

  constexpr std::uint32_t kNone = -1;
  std::vector<std::uint32_t> district(sizes_.size(), kNone);
  std::uint32_t open = 0;
  Row filled = 0;
  const auto root_of = [&](Column column) { return sets_.find(columns.rows(column)[0]); };
  for (const Column column : inside_) {
    const Row root = root_of(column);
    if (district[root] != kNone) continue;
    if (filled >= kLeastRows) {
      ++open;
      filled = 0;
    }
    district[root] = open;
    filled += sizes_[root];
  }
  interiors_ = Lists::gather(open + 1, [&](auto add) {
    for (const Column column : inside_) add(district[root_of(column)], column);
  });
}

}  // namespace coterie::groups
