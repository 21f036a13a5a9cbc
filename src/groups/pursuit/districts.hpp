#pragma once

#include <vector>

#include "groups/model/disjoint_sets.hpp"
#include "groups/pursuit/columns.hpp"

namespace coterie::groups {

/// Parts the columns of a large piece into districts that share no row, so that threads can update
/// them at once with the same result as one thread. A column that would join too many rows stays
/// on the border instead. Each district's rows also fit a core's cache.
class Districts {
 public:
  explicit Districts(Row rows);

  /// Places the columns that were added since the last call.
  void update(const Columns& columns);

  /// Each district's columns.
  [[nodiscard]] const Lists& interiors() const { return interiors_; }
  [[nodiscard]] const std::vector<Column>& border() const { return border_; }

 private:
  /// Joins the rows unless that makes too many, and says whether it did.
  bool join(std::span<const Row> rows);

  DisjointSets sets_;
  std::vector<Row> sizes_;  ///< By root.
  std::vector<Row> roots_;
  std::vector<Column> inside_;
  std::vector<Column> border_;
  Lists interiors_;
};

}  // namespace coterie::groups
