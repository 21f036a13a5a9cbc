#pragma once

#include <span>

namespace coterie::groups {

/// The share of a weight that many steps of arithmetic on doubles can leave as error.
inline constexpr double kArithmeticError = 1e-10;

/// How the weights were measured, judged from their values alone. As far as can be it goes by their
/// ratios, so that the answer does not depend on their scale.
class Units {
 public:
  /// `weights` are finite and positive.
  explicit Units(std::span<const double> weights);

  /// The weight of a count of one.
  [[nodiscard]] double unit() const { return unit_; }
  /// Every weight is a whole number of units: they are counts, perhaps rescaled.
  [[nodiscard]] bool whole() const { return whole_; }
  /// The weights were cut to a few digits when they were written down.
  [[nodiscard]] bool rounded() const;
  /// The share of a count that may be error; if rounded, of its `decade`.
  [[nodiscard]] double precision() const { return precision_; }

  [[nodiscard]] double count(double weight) const;
  [[nodiscard]] double weight(double count) const;
  /// The count of a 1 in the place of the first digit.
  [[nodiscard]] double decade(double count) const;

 private:
  /// How many digits the weights were rounded to, before any rescaling. Sets `base_`.
  int judge_digits(std::span<const double> weights);

  double step_ = 0;  ///< The greatest of which all weights are multiples, or 0 if none was found.
  double unit_ = 1;
  double base_ = 1;  ///< The weights were written as decimal multiples of this.
  bool whole_ = false;
  double precision_ = kArithmeticError;
};

}  // namespace coterie::groups
