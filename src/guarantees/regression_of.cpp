#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "coterie/error.hpp"
#include "coterie/guarantees.hpp"
#include "guarantees/split.hpp"
#include "linalg/vectors.hpp"
#include "subspaces/features.hpp"
#include "subspaces/options.hpp"

namespace coterie {

GroupRegression regression_of(const Points& points, std::size_t row,
                              const ClusterOptions& options) {
  validate(options);
  if (options.model == Model::automatic || options.ridge.value_or(0) > 0) {
    throw InputError("the guarantees cover the additive and the linear model, without a ridge");
  }
  const Rows rows(points);
  if (row >= rows.size()) {
    throw InputError(fmt::format("row {} is not among the {} rows", row, rows.size()));
  }
  const Recipe recipe = published_recipe(options, rows.columns());
  const auto& [target, first, q, lasso] = recipe.regressions.front();
  std::vector<RowIndex> all(rows.size());
  std::iota(all.begin(), all.end(), 0);
  const Matrix<float> expanded = expand_rows(recipe, rows, all, {});
  Matrix<float> atoms = select_functions(recipe, expanded, first, q).atoms;
  const std::vector<RowIndex> originals = find_originals(rows);
  for (const RowIndex other : all) {
    if (originals[other] == other && other != originals[row]) continue;
    std::fill_n(&atoms(other * q, 0), q * atoms.columns(), 0);
  }
  const auto wanted = expanded.row((row * recipe.functions) + target);
  GroupRegression regression{.target = {wanted.begin(), wanted.end()},
                             .atoms = {atoms.values().begin(), atoms.values().end()},
                             .q = q,
                             .lambda = lasso.lambda};
  scale(regression.target, std::sqrt(rows.columns()));
  scale(regression.atoms, std::sqrt(rows.columns()));
  if (lasso.relative) {
    const Split split(regression, {&row, 1});
    regression.lambda *= split.largest_correlation(split.outside, split.target);
  }
  return regression;
}

}  // namespace coterie
