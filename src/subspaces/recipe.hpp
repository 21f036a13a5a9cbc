#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "coterie/cluster.hpp"
#include "lasso/group_lasso.hpp"
#include "subspaces/affinity.hpp"
#include "subspaces/estimate.hpp"
#include "subspaces/rows.hpp"

namespace coterie {

/// One regression of each point on the others, in terms of the functions that a recipe expands.
struct Regression {
  std::size_t target = 0;
  std::size_t first = 0;  ///< The basis is the q functions from this one.
  std::size_t q = 1;
  LassoOptions lasso;
};

/// Everything that tells one model from another.
struct Recipe {
  std::string name;
  std::size_t functions = 1;
  std::size_t width = 0;  ///< Entries in each function.
  /// Writes the functions of a point, given as a unit vector and a length.
  std::function<void(std::span<const double>, double, View<float>)> expand;
  Matrix<float> projection;  ///< Applied to each function, unless empty.
  std::vector<Regression> regressions;
  std::optional<NeighbourRule> neighbours;  ///< Without one, the affinities are the norms ‖β_g‖.
  CountRule count;
  bool refit = false;  ///< Whether subspaces are fitted to the first regression's targets.
};

[[nodiscard]] Recipe linear_recipe(const LassoOptions& lasso, std::size_t columns);

/// The recipe of the additive or the linear model.
[[nodiscard]] Recipe published_recipe(const ClusterOptions& options, std::size_t columns);

/// The recipe of `options.model`, fitted to the given rows if that is the automatic one.
[[nodiscard]] Recipe choose_recipe(const Rows& rows, std::span<const RowIndex> members,
                                   const ClusterOptions& options, std::uint64_t seed);

}  // namespace coterie
