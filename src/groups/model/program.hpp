#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <vector>

#include "coterie/counts.hpp"
#include "groups/model/piece.hpp"

namespace coterie::groups {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();
/// An answer within this share of its lower bound is called optimal.
inline constexpr double kOptimalGap = 1e-6;

/// Everything that tells one mode from another. The program is
///
///     minimise  Σ_τ √C(|τ|, j)·|y_τ| + Σ_σ (under_cost·shortfall_σ + over_cost·excess_σ)
///
/// over weights y on the cliques τ, where row σ's total Σ_{τ ⊇ σ} y_τ is held to its band.
struct Rules {
  std::vector<int> sizes;  ///< The sizes that a group may have, ascending; empty allows all.
  double band = 0;         ///< δ: a row's total may miss its count by this much for free.
  bool cover = false;      ///< An observed row's total may pass its count by any amount.
  double under_cost = kInfinity;
  double over_cost = kInfinity;
  bool allow_negative = false;
  bool whole = false;  ///< The answer's weights must be whole numbers.
  bool rough = false;  ///< The weights will be refitted, so they need be neither exact nor proven.
  double precision = 1e-9;  ///< A row's total may miss by this share of its count: rounding error.
};

/// The rules applied to one piece.
class Program {
 public:
  Program(const Piece& piece, const Rules& rules);

  [[nodiscard]] const Piece& piece() const { return *piece_; }
  [[nodiscard]] const Rules& rules() const { return *rules_; }
  [[nodiscard]] const Subsets& subsets() const { return piece_->subsets; }
  [[nodiscard]] Row rows() const { return subsets().rows(); }
  [[nodiscard]] double count(Row row) const { return piece_->counts[row]; }

  [[nodiscard]] double lower(Row row) const { return count(row) - rules_->band; }
  [[nodiscard]] double upper(Row row) const {
    return rules_->cover && count(row) != 0 ? kInfinity : count(row) + rules_->band;
  }
  /// The count that asks for what the row still needs after `total`. A count of zero is a row that
  /// was not observed, so one that is covered, and may be covered again, goes below zero.
  [[nodiscard]] double remaining(Row row, double total) const {
    if (total < count(row)) return count(row) - total;
    return std::isinf(upper(row)) ? -1 : 0;
  }
  /// Whether no further group can hold the row once it has `total`.
  [[nodiscard]] bool full(Row row, double total) const {
    return std::isinf(rules_->over_cost) && !rules_->allow_negative &&
           upper(row) - total <= tolerance(row);
  }
  /// Differences in a row's total up to this are rounding error.
  [[nodiscard]] double tolerance(Row row) const {
    const double error = std::max(rules_->precision * scale(row), least_tolerance_);
    return rules_->whole ? std::min(error, 0.25) : error;
  }
  /// The weight that a group on these rows can have, on top of the totals. Of the rows that it
  /// would fill, the lightest decides, as it carries the least rounding error.
  [[nodiscard]] double room(std::span<const Row> rows, std::span<const double> totals) const;
  /// Whether no answer can be better than this one by anything that matters: by more than a tiny
  /// share, or by as much as a light group costs beside heavy ones.
  [[nodiscard]] bool closed(double objective, double lower_bound) const {
    return objective - lower_bound <= std::min(kOptimalGap / 2 * lower_bound, least_count_ / 20);
  }
  /// The least positive count: the piece's scale.
  [[nodiscard]] double least_count() const { return least_count_; }
  /// Whether every row's total must lie in its band.
  [[nodiscard]] bool hard() const {
    return std::isinf(rules_->under_cost) && std::isinf(rules_->over_cost);
  }
  /// Whether every row's total must equal its count.
  [[nodiscard]] bool exact() const { return hard() && rules_->band == 0 && !rules_->cover; }

  /// No column has more members than this.
  [[nodiscard]] int max_size() const { return static_cast<int>(costs_.size()) - 1; }
  /// The cost of one unit of weight on a group; infinite if its size is not allowed.
  [[nodiscard]] double cost(std::size_t size) const {
    return size < costs_.size() ? costs_[size] : kInfinity;
  }

  [[nodiscard]] Lists rows_of(std::span<const Group> groups) const;
  /// Each row's total under the groups.
  [[nodiscard]] std::vector<double> totals(std::span<const Group> groups) const;
  /// The rows that are not full at these totals, with what they still need, on the same vertices.
  [[nodiscard]] Piece remainder(std::span<const double> totals) const;
  /// The objective of groups with these totals; infinite if they break a hard row.
  [[nodiscard]] double objective(std::span<const Group> groups,
                                 std::span<const double> totals) const;
  [[nodiscard]] double objective(std::span<const Group> groups) const {
    return objective(groups, totals(groups));
  }
  /// The dual objective: a lower bound whenever no column's dual sum exceeds its cost.
  [[nodiscard]] double dual_objective(std::span<const double> duals) const;
  /// No solution costs more than this, so a greater lower bound proves that there is none.
  [[nodiscard]] double greatest_objective() const;
  /// A lower bound that needs no search, from the least that a row or a member can cost.
  [[nodiscard]] double trivial_bound() const;

 private:
  [[nodiscard]] double scale(Row row) const {
    return piece_->scales.empty() ? count(row) : piece_->scales[row];
  }

  template <class Term>
  [[nodiscard]] double sum_over_rows(const Term& term) const {
    return sum_in_parallel(rows(), kRowsPerTask, term);
  }

  const Piece* piece_;
  const Rules* rules_;
  std::vector<double> costs_;
  double least_count_ = kInfinity;
  double least_tolerance_ = 0;
};

/// √C(size, order): the length of a group's column before it is normalised.
[[nodiscard]] inline double column_norm(std::size_t size, int order) {
  return std::sqrt(choose(static_cast<int>(size), order));
}

}  // namespace coterie::groups
