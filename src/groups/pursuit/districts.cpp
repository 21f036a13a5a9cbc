#include "groups/pursuit/districts.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

namespace coterie::groups {
namespace {

constexpr std::size_t kMostRows = 16'384;
/// Small sets of rows are gathered into districts of about this many.
constexpr Row kLeastRows = 4096;
/// The last layer takes whatever is left.
constexpr std::size_t kMostLayers = 4;
constexpr std::uint32_t kUnplaced = std::numeric_limits<std::uint32_t>::max();

}  // namespace

bool Districts::Layer::join(std::span<const Row> rows, std::size_t most) {
  roots.clear();
  for (const Row row : rows) {
    const Row root = sets.find(row);
    if (roots.empty() || roots.back() != root) roots.push_back(root);
  }
  sort_distinct(roots);
  Row size = 0;
  for (const Row root : roots) size += sizes[root];
  if (size > most && roots.size() > 1) return false;
  for (const Row root : roots) sets.unite(roots[0], root);
  sizes[roots[0]] = size;
  return true;
}

void Districts::Layer::gather(const Columns& columns) {
  const auto root_of = [&](Column column) { return sets.find(columns.rows(column)[0]); };
  std::uint32_t open = 0;
  Row filled = 0;
  for (const Column column : members) district[root_of(column)] = kUnplaced;
  for (const Column column : members) {
    const Row root = root_of(column);
    if (district[root] != kUnplaced) continue;
    if (filled >= kLeastRows) {
      ++open;
      filled = 0;
    }
    district[root] = open;
    filled += sizes[root];
  }
  districts = Lists::gather(open + 1, [&](auto add) {
    for (const Column column : members) add(district[root_of(column)], column);
  });
}

void Districts::update(const Columns& columns) {
  std::vector<Column> waiting(columns.size() - placed_);
  std::iota(waiting.begin(), waiting.end(), placed_);
  placed_ = columns.size();
  // The largest go first, which leaves the later layers with small ones.
  std::ranges::stable_sort(waiting, std::greater(),
                           [&](Column c) { return columns.members(c).size(); });
  for (std::size_t index = 0; !waiting.empty(); ++index) {
    if (index == layers_.size()) layers_.emplace_back(rows_);
    Layer& layer = layers_[index];
    const std::ptrdiff_t known = std::ssize(layer.members);
    std::erase_if(waiting, [&](Column column) {
      const std::span<const Row> rows = columns.rows(column);
      const std::size_t most =
          index + 1 == kMostLayers ? rows_ : std::max(kMostRows, 2 * rows.size());
      if (!layer.join(rows, most)) return false;
      layer.members.push_back(column);
      return true;
    });
    std::sort(layer.members.begin() + known, layer.members.end());
    layer.gather(columns);
  }
}

}  // namespace coterie::groups
