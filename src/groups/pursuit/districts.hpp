#pragma once

#include <cstddef>
#include <vector>

#include "groups/model/disjoint_sets.hpp"
#include "groups/pursuit/columns.hpp"

namespace coterie::groups {

/// Parts columns into layers of districts. The districts of a layer share no row, so threads can
/// update them at once with the same result as one thread. A column
/// that would join too many rows in one layer goes to the next.
class Districts {
 public:
  explicit Districts(Row rows) : rows_(rows) {}

  /// Places the columns that were added since the last call.
  void update(const Columns& columns);

  [[nodiscard]] std::size_t layers() const { return layers_.size(); }
  /// The columns of each of a layer's districts.
  [[nodiscard]] const Lists& layer(std::size_t index) const { return layers_[index].districts; }

 private:
  struct Layer {
    explicit Layer(Row rows) : sets(rows), sizes(rows, 1), district(rows) {}
    /// Joins the rows unless that makes more than `most`, and says whether it did.
    bool join(std::span<const Row> rows, std::size_t most);
    void gather(const Columns& columns);

    DisjointSets sets;
    std::vector<Row> sizes;               ///< By root.
    std::vector<std::uint32_t> district;  ///< Likewise.
    std::vector<Row> roots;
    std::vector<Column> members;
    Lists districts;
  };

  Row rows_;
  Column placed_ = 0;
  std::vector<Layer> layers_;
};

}  // namespace coterie::groups
