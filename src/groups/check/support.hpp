#pragma once

#include <optional>
#include <span>
#include <vector>

#include "groups/pursuit/columns.hpp"
#include "linalg/matrix.hpp"

namespace coterie::groups {

/// The groups under examination on one piece: the set T of columns.
class Support {
 public:
  /// The groups are distinct cliques of the program.
  Support(const Program& program, std::span<const Group> groups);

  [[nodiscard]] const Program& program() const { return *program_; }
  [[nodiscard]] const Columns& columns() const { return columns_; }
  /// The groups that hold a row.
  [[nodiscard]] std::span<const Column> holders(Row row) const { return holders_[row]; }

  /// Whether A_T has full column rank; none if that would take too large a matrix to tell.
  [[nodiscard]] std::optional<bool> independent() const;
  /// (A_Tᵀ A_T)⁻¹ for independent groups; none if it would be too large.
  [[nodiscard]] std::optional<Matrix<double>> inverse_gram() const;

 private:
  /// Of the chosen columns, normalised.
  [[nodiscard]] Matrix<double> gram(std::span<const Column> chosen) const;

  const Program* program_;
  Columns columns_;
  Lists holders_;
};

}  // namespace coterie::groups
