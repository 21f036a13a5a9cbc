#pragma once

#include <span>

#include "lasso/group_lasso.hpp"
#include "lasso/working_set.hpp"

namespace coterie {

/// The inner products that a batch of problems needs, read from the dictionary's Gram matrix if
/// there is one, and otherwise computed from the atoms by matrix products.
class Products {
 public:
  /// `gram` is ΨᵀΨ, or empty. Once `control` has stopped, no product can be trusted.
  Products(const Dictionary& dictionary, const Matrix<float>& gram, View<const float> targets,
           const RunControl& control);

  /// An entry of Ψᵀz for one of the batch's targets.
  [[nodiscard]] float target(std::size_t problem, std::size_t atom) const;

  /// Ψᵀ(z − Ψβ), one row for each of the `open` problems. Valid until the next call.
  const Matrix<float>& correlate(std::span<const WorkingSet> sets,
                                 std::span<const std::size_t> open);

  /// Enlarges the set's Gram matrix to cover the groups that were appended to it.
  void extend_gram(WorkingSet& set);

 private:
  const Dictionary& dictionary_;
  const Matrix<float>& gram_;
  const RunControl& control_;
  View<const float> points_;  // z
  Matrix<float> targets_;     // Ψᵀz, if there is a Gram matrix
  Matrix<float> correlations_;
  Matrix<float> scratch_;
};

/// Whether the whole Gram matrix fits in memory, and costs less than it saves.
[[nodiscard]] bool shared_gram_pays(const Dictionary& dictionary, std::size_t problems);

}  // namespace coterie
