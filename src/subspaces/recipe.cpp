#include "subspaces/recipe.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "subspaces/bases.hpp"

namespace coterie {

static_assert(kMaxBasisSize == kMaxGroupSize);

Recipe linear_recipe(const LassoOptions& lasso, std::size_t columns) {
  return {.name = "linear",
          .width = columns,
          .expand = [](auto x, double, View<float> out) { std::ranges::copy(x, out.data); },
          .regressions = {{.lasso = lasso}}};
}

Recipe published_recipe(const ClusterOptions& options, std::size_t columns) {
  const LassoOptions lasso{.lambda = options.lambda.value_or(options.lambda_fraction.value_or(0.1)),
                           .relative = !options.lambda,
                           .ridge = options.ridge.value_or(0),
                           .gap = options.gap};
  if (options.model == Model::linear) return linear_recipe(lasso, columns);
  const Basis basis = options.basis.value_or(Basis::polynomial);
  const std::size_t q = options.basis_size.value_or(3);
  const std::array names = {"polynomial", "spline", "cosine"};
  return {.name = fmt::format("additive, {} basis of {}", names.at(static_cast<int>(basis)), q),
          .functions = q + 1,
          .width = columns,
          .expand = [basis](auto x, double, View<float> out) { expand_in_basis(basis, x, out); },
          .regressions = {{.first = 1, .q = q, .lasso = lasso}}};
}

}  // namespace coterie
