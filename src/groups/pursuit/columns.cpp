#include "groups/pursuit/columns.hpp"

#include <algorithm>
#include <functional>
#include <string_view>

namespace coterie::groups {
namespace {

Key key_of(std::span<const Vertex> clique, double sign) {
  const Key key = std::hash<std::string_view>()(
      {reinterpret_cast<const char*>(clique.data()), clique.size_bytes()});
  return sign > 0 ? key : ~key;
}

}  // namespace

std::pair<Key, Column> Columns::look_up(std::span<const Vertex> clique, double sign) const {
  // Proofs rest on this, so a clique whose key is taken by another moves on to the next key.
  for (Key key = key_of(clique, sign);; ++key) {
    const Column column = by_key_.find(key);
    if (column == KeyTable::kAbsent ||
        (signs_[column] == sign && std::ranges::equal(members(column), clique))) {
      return {key, column};
    }
  }
}

std::optional<Column> Columns::find(std::span<const Vertex> clique, double sign) const {
  const Column column = look_up(clique, sign).second;
  return column == KeyTable::kAbsent ? std::nullopt : std::optional(column);
}

Column Columns::enter(std::span<const Vertex> clique, double sign) {
  const auto [key, known] = look_up(clique, sign);
  if (known != KeyTable::kAbsent) return known;
  by_key_.insert(key, size());
  members_.push_back(clique);
  signs_.push_back(sign);
  return size() - 1;
}

std::size_t Columns::write_out() {
  const Column before = rows_.size();
  rows_.extend(size() - before, [&](std::size_t i, std::vector<Row>& rows) {
    program_->subsets().rows_within(members(before + i), rows);
  });
  return size() - before;
}

Column Columns::add(std::span<const Vertex> clique, double sign) {
  const Column column = enter(clique, sign);
  write_out();
  return column;
}

std::vector<double> Columns::add(std::span<const Group> groups) {
  if (size() == 0) by_key_ = KeyTable(groups.size());
  std::vector<double> weights;
  for (const Group& group : groups) {
    const Column column = enter(group.members, std::copysign(1, group.weight));
    weights.resize(size());
    weights[column] += std::abs(group.weight);
  }
  write_out();
  return weights;
}

std::size_t Columns::add(const Violations& violations) {
  for (std::size_t i = 0; i < violations.positive.size(); ++i) enter(violations.positive[i], 1);
  for (std::size_t i = 0; i < violations.negative.size(); ++i) enter(violations.negative[i], -1);
  return write_out();
}

double Columns::reduced_cost(Column column, std::span<const double> duals) const {
  double sum = 0;
  for (const Row row : rows(column)) sum += duals[row];
  return cost(column) - (sign(column) * sum);
}

std::vector<double> Columns::totals(std::span<const double> weights) const {
  std::vector totals = filled<double>(program_->rows());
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
