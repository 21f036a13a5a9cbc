#include "groups/pursuit/districts.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>

namespace coterie::groups {
namespace {

/// A piece of up to this many rows is not divided, and no district is larger.
constexpr std::size_t kMostRows = 16'384;
/// Small sets of rows are gathered into districts of about this many.
constexpr std::size_t kLeastRows = 4096;
/// Between those limits, threads get at least this many districts to share.
constexpr std::size_t kFewestDistricts = 16;
constexpr std::size_t kMostLayers = 3;
constexpr Column kNone = std::numeric_limits<Column>::max();

}  // namespace

Districts::Districts(Row rows)
    : rows_(rows),
      most_rows_(rows <= kMostRows ? rows
                                   : std::clamp(rows / kFewestDistricts, kLeastRows, kMostRows)) {}

bool Districts::join(Layer& layer, Column column, std::span<const Row> rows) {
  for (const Row row : rows) __builtin_prefetch(&layer.holders[row]);
  roots_.clear();
  std::size_t size = 0;
  std::size_t parts = 0;
  Column last = kNone;
  for (const Row row : rows) {
    if (std::exchange(last, layer.holders[row]) == layer.holders[row] && last != kNone) continue;
    const Column root = layer.holders[row] == kNone ? kNone : linked_.find(layer.holders[row]);
    if (root != kNone && std::ranges::find(roots_, root) != roots_.end()) continue;
    if (root != kNone) roots_.push_back(root);
    size += root == kNone ? 1 : sizes_[root];
    if (++parts > 1 && size > std::max(most_rows_, 2 * rows.size())) return false;
  }
  for (const Column root : roots_) linked_.unite(root, column);
  const Column root = linked_.find(column);
  sizes_[root] = size;
  for (const Row row : rows) layer.holders[row] = root;
  layer.columns.push_back(column);
  return true;
}

void Districts::gather(Layer& layer) {
  // A set's root is its first column, so its district is known before any other asks for it.
  std::vector<std::uint32_t> district(sizes_.size());
  std::uint32_t open = 0;
  Row rows = 0;
  for (const Column column : layer.columns) {
    const Column root = linked_.find(column);
    if (root == column && rows >= kLeastRows) {
      ++open;
      rows = 0;
    }
    district[column] = root == column ? open : district[root];
    if (root == column) rows += sizes_[root];
  }
  // Those with the most columns start first, so that threads end together.
  std::vector<Column> columns(open + 1);
  for (const Column column : layer.columns) ++columns[district[column]];
  std::vector<std::uint32_t> order(open + 1);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::uint32_t d) { return columns[d]; });
  std::vector<std::uint32_t>& place = columns;
  for (std::uint32_t index = 0; index <= open; ++index) place[order[index]] = index;
  layer.districts = Lists::gather(open + 1, [&](auto add) {
    for (const Column column : layer.columns) add(place[district[column]], column);
  });
}

void Districts::update(const Columns& columns) {
  std::vector<Column> waiting(columns.size() - sizes_.size());
  std::iota(waiting.begin(), waiting.end(), sizes_.size());
  linked_.grow(columns.size());
  sizes_.resize(columns.size());
  // The largest go first, which leaves the later layers with small ones.
  std::ranges::stable_sort(waiting, std::greater(),
                           [&](Column c) { return columns.members(c).size(); });
  for (std::size_t index = 0; index < kMostLayers && !waiting.empty(); ++index) {
    if (index == layers_.size()) layers_.push_back({.holders = filled(rows_, kNone)});
    Layer& layer = layers_[index];
    const std::ptrdiff_t known = std::ssize(layer.columns);
    std::erase_if(waiting, [&](Column c) { return join(layer, c, columns.rows(c)); });
    std::sort(layer.columns.begin() + known, layer.columns.end());
    gather(layer);
  }
  std::ranges::sort(waiting);
  core_.insert(core_.end(), waiting.begin(), waiting.end());
}

}  // namespace coterie::groups
