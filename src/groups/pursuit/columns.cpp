#include "groups/pursuit/columns.hpp"

#include <algorithm>
#include <functional>
#include <string_view>

namespace coterie::groups {
namespace {

std::size_t hash(std::span<const Vertex> clique) {
  return std::hash<std::string_view>()(
      {reinterpret_cast<const char*>(clique.data()), clique.size_bytes()});
}

}  // namespace

std::optional<Column> Columns::find(std::span<const Vertex> clique, double sign) const {
  for (auto [known, end] = by_hash_.equal_range(hash(clique)); known != end; ++known) {
    const Column column = known->second;
    if (signs_[column] == sign && std::ranges::equal(members(column), clique)) return column;
  }
  return std::nullopt;
}

Column Columns::add(std::span<const Vertex> clique, double sign) {
  if (const std::optional<Column> known = find(clique, sign)) return *known;
  by_hash_.emplace(hash(clique), size());
  scratch_.clear();
  program_->subsets().rows_within(clique, scratch_);
  members_.push_back(clique);
  rows_.push_back(scratch_);
  signs_.push_back(sign);
  return size() - 1;
}

std::size_t Columns::add(const Violations& violations) {
  const Column before = size();
  for (std::size_t i = 0; i < violations.positive.size(); ++i) add(violations.positive[i], 1);
  for (std::size_t i = 0; i < violations.negative.size(); ++i) add(violations.negative[i], -1);
  return size() - before;
}

double Columns::reduced_cost(Column column, std::span<const double> duals) const {
  double sum = 0;
  for (const Row row : rows(column)) sum += duals[row];
  return cost(column) - (sign(column) * sum);
}

std::vector<double> Columns::totals(std::span<const double> weights) const {
  std::vector<double> totals(program_->rows());
  for (Column column = 0; column < weights.size(); ++column) {
    if (weights[column] == 0) continue;
    for (const Row row : rows(column)) totals[row] += sign(column) * weights[column];
  }
  return totals;
}

std::vector<Group> Columns::groups(std::span<const double> weights) const {
  std::vector<Group> groups;
  for (Column column = 0; column < weights.size(); ++column) {
    if (weights[column] != 0) groups.push_back(group(column, weights[column]));
  }
  return groups;
}

}  // namespace coterie::groups
