#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "groups/model/key_table.hpp"
#include "groups/model/lists.hpp"
#include "groups/model/program.hpp"
#include "groups/pricing/pricer.hpp"

namespace coterie::groups {

using Column = std::uint32_t;

/// The part of the matrix that has been written out. A column is a clique with a sign, so that its
/// weight is never negative.
class Columns {
 public:
  explicit Columns(const Program& program) : program_(&program) {}

  /// Adds the column unless it is there already, and returns its index.
  Column add(std::span<const Vertex> clique, double sign = 1);
  /// Adds each clique likewise, and returns how many were new.
  std::size_t add(const Violations& violations);
  /// Adds each group likewise, and returns their weights by column.
  std::vector<double> add(std::span<const Group> groups);

  [[nodiscard]] std::optional<Column> find(std::span<const Vertex> clique, double sign = 1) const;

  [[nodiscard]] Column size() const { return signs_.size(); }
  [[nodiscard]] std::size_t entries() const { return rows_.items(); }
  [[nodiscard]] std::span<const Vertex> members(Column column) const { return members_[column]; }
  [[nodiscard]] std::span<const Row> rows(Column column) const { return rows_[column]; }
  [[nodiscard]] double sign(Column column) const { return signs_[column]; }
  [[nodiscard]] double cost(Column column) const { return program_->cost(members(column).size()); }
  [[nodiscard]] double reduced_cost(Column column, std::span<const double> duals) const;

  /// Each row's total under the weights.
  [[nodiscard]] std::vector<double> totals(std::span<const double> weights) const;
  [[nodiscard]] Group group(Column column, double weight) const {
    return {.members = {members(column).begin(), members(column).end()},
            .weight = sign(column) * weight};
  }
  /// The columns of non-zero weight, as groups.
  [[nodiscard]] std::vector<Group> groups(std::span<const double> weights) const;

 private:
  /// The key that the column has or would get, and its index if it has one.
  [[nodiscard]] std::pair<Key, Column> look_up(std::span<const Vertex> clique, double sign) const;
  Column enter(std::span<const Vertex> clique, double sign);
  /// Finds the rows of the columns entered since the last call, and returns their number.
  std::size_t write_out();

  const Program* program_;
  Lists members_;
  Lists rows_;
  std::vector<double> signs_;
  KeyTable by_key_;
};

}  // namespace coterie::groups
