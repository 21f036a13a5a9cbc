#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "groups/model/disjoint_sets.hpp"
#include "groups/pursuit/columns.hpp"

namespace coterie::groups {

/// Parts columns into layers of districts. The districts of a layer share no row, so threads can
/// update them at once with the same result as one thread. A column that would join too many rows
/// in one layer goes to the next. The core takes what is left, and does not divide.
class Districts {
 public:
  explicit Districts(Row rows);

  /// Places the columns that were added since the last call.
  void update(const Columns& columns);

  [[nodiscard]] std::size_t layers() const { return layers_.size(); }
  /// The columns of each of a layer's districts.
  [[nodiscard]] const Lists& layer(std::size_t index) const { return layers_[index].districts; }
  [[nodiscard]] std::span<const Column> core() const { return core_; }

 private:
  struct Layer {
    std::vector<Column> holders;  ///< By row: one of the layer's columns on it, if any.
    std::vector<Column> columns;
    Lists districts;
  };
  /// Adds the column to the layer unless that joins too many rows, and says whether it did.
  bool join(Layer& layer, Column column, std::span<const Row> rows);
  void gather(Layer& layer);

  Row rows_;
  std::size_t most_rows_;  ///< In a district.
  std::vector<Layer> layers_;
  std::vector<Column> core_;
  DisjointSets linked_;     ///< Columns of one layer that are linked through shared rows.
  std::vector<Row> sizes_;  ///< By such a set's root: its number of rows.
  std::vector<Column> roots_;
};

}  // namespace coterie::groups
