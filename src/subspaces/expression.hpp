#pragma once

#include <optional>
#include <span>
#include <vector>

#include "subspaces/recipe.hpp"

namespace coterie {

/// Points, expressed in terms of the landmarks.
struct Expression {
  Graph uses;  ///< For each point, the norms ‖β_g‖ of the landmarks that it uses.
  std::vector<double> objectives;
  Matrix<float> targets;  ///< Those of the recipe's first regression.
  double gap = 0;         ///< The worst.
  double seconds = 0;
};

/// The dictionaries of a recipe's regressions, made of the points that others are regressed on.
/// It keeps references to the rows, the landmarks and the control.
class Expresser {
 public:
  Expresser(const Rows& rows, std::span<const RowIndex> landmarks, Recipe recipe,
            RunControl& control);

  [[nodiscard]] const Recipe& recipe() const { return recipe_; }
  [[nodiscard]] Matrix<float> landmark_targets() const;

  /// Regresses each landmark on the others.
  [[nodiscard]] Expression express_landmarks() const;
  /// Regresses rows that are not landmarks.
  [[nodiscard]] Expression express(std::span<const RowIndex> others) const;

  /// The mean share by which a few of the `others` fit worse on the landmarks than on all points.
  /// Nothing if all points together would take too much memory.
  [[nodiscard]] std::optional<double> sampling_loss(std::span<const RowIndex> others) const;

 private:
  [[nodiscard]] Matrix<float> targets(const Regression& regression,
                                      const Matrix<float>& expanded) const;
  [[nodiscard]] Expression solve(const Matrix<float>& expanded,
                                 std::span<const std::uint32_t> excluded) const;

  const Rows& rows_;
  std::span<const RowIndex> landmarks_;
  Recipe recipe_;
  RunControl& control_;
  Matrix<float> expanded_;
  std::vector<Dictionary> dictionaries_;
};

}  // namespace coterie
