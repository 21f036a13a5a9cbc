#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/random.hpp"
#include "linalg/principal.hpp"
#include "linalg/vectors.hpp"
#include "subspaces/bases.hpp"
#include "subspaces/features.hpp"
#include "subspaces/recipe.hpp"

// The automatic model. docs/clusters.md says on which data its constants were chosen.

namespace coterie {
namespace {

constexpr std::size_t kDimensions = 128;  // what longer functions are reduced to
constexpr std::size_t kSampleRows = 2048;
constexpr std::size_t kLeastColumns = 32;  // that show the shape of a point's curve

constexpr LassoOptions kSparse{.lambda = 0.07, .ridge = 0.3};
constexpr NeighbourRule kFewNeighbours{.count = 6, .sharpness = 0.5, .decay = 1};
// The widest gap alone often follows a cut that takes one class off the rest.
constexpr CountRule kByModularity{.modularity = 2};
// Low-rank points crowd their subspaces, and a sparse graph would fall apart.
constexpr LassoOptions kDense{.lambda = 0.1, .ridge = 10};
constexpr NeighbourRule kManyNeighbours{.count = 60, .sharpness = 4, .decay = 0};
// They also bunch within their subspaces, which opens gaps past the true number.
constexpr CountRule kByThrift{.thrift = 0.5};

/// The functions of the first `most` rows of the sample, or of fewer if the rows are very long.
Matrix<float> sample_functions(const Recipe& recipe, const Rows& rows,
                               std::span<const RowIndex> sample, std::size_t most = kSampleRows) {
  constexpr std::size_t kMaxValues = std::size_t{1} << 24U;
  most = std::min(most, std::max(kMaxValues / recipe.width, 2 * kDimensions));
  return expand_rows(recipe, rows, sample.first(std::min(sample.size(), most / recipe.functions)),
                     {});
}

struct Shape {
  bool low_rank = false;   ///< Four directions hold nearly all energy, as in tracks and spectra.
  bool one_sided = false;  ///< The points keep to one side of the origin.
};

constexpr double kLeastNoise = 1e-4;  // as a share of the unit rows' energy

Shape shape_of(const Rows& rows, std::span<const RowIndex> sample) {
  constexpr std::size_t kRank = 4;
  const Matrix<float> units =
      sample_functions(linear_recipe({}, rows.columns()), rows, sample, kSampleRows / 4);
  const auto [shares, directions] = principal_directions(units, 4 * kRank);
  std::vector<float> mean(units.columns());
  double varying = 1;  // the share of energy that is not a row's own mean, such as a dark level
  for (std::size_t i = 0; i < units.rows(); ++i) {
    add_scaled(mean, 1 / static_cast<float>(units.rows()), units.row(i));
    const double sum = std::reduce(units.row(i).begin(), units.row(i).end(), 0.0);
    varying -= sum * sum / static_cast<double>(units.values().size());
  }
  double leading = 0;
  double offset = 0;  // R² of a constant on the rows: 1 on a flat, and 0 if −x is as likely as x
  for (std::size_t j = 0; j < shares.size(); ++j) {
    leading += j < kRank ? shares[j] : 0;
    offset += std::pow(dot(mean, directions.row(j)), 2) / (shares[j] + kLeastNoise);
  }
  return {.low_rank = 1 - leading <= 0.01 * varying, .one_sided = offset >= 0.3};
}

/// Appends a constant coordinate as long as a typical row, which turns flats into subspaces.
void lift(Recipe& recipe, const Rows& rows, std::span<const RowIndex> sample) {
  std::vector<double> unit(rows.columns());
  double height = 0;
  for (const RowIndex row : sample) {
    height = std::hypot(height, rows.read(row, unit) / std::sqrt(sample.size()));
  }
  recipe.name = "affine";
  ++recipe.width;
  recipe.expand = [height](std::span<const double> x, double length, View<float> out) {
    const double angle = std::atan2(length, height);
    std::ranges::copy(x, out.data);
    scale(out.row(0), static_cast<float>(std::sin(angle)));
    out.row(0).back() = static_cast<float>(std::cos(angle));
  };
}

/// Gives every direction above the noise the same weight, since low-rank clusters differ in
/// directions of little energy. The noise is judged by the median direction.
void whiten(Recipe& recipe, const Rows& rows, std::span<const RowIndex> sample) {
  auto [shares, directions] =
      principal_directions(sample_functions(recipe, rows, sample), kDimensions);
  const double noise = std::max<double>(kLeastNoise, shares[shares.size() / 2] * shares.size());
  for (std::size_t j = 0; j < shares.size(); ++j) {
    scale(directions.row(j), static_cast<float>(1 / std::sqrt(1 + (shares[j] / noise))));
  }
  recipe.name += ", whitened";
  recipe.projection = std::move(directions);
}

/// Regresses t on the others' t, and x on the others' (x, t), where t holds the ranks of x. The
/// second undoes the other points' curves, but not the target's own. The first undoes both, but
/// loses detail. Their errors differ, so the two are pooled.
Recipe additive_recipe(const Rows& rows, std::span<const RowIndex> sample) {
  Recipe recipe{.name = "additive and rank",
                .functions = 2,
                .width = rows.columns(),
                .expand = [](auto x, double, View<float> out) { expand_in_ranks(x, out); },
                .regressions = {{.target = 1, .first = 1, .q = 1, .lasso = kSparse},
                                {.target = 0, .first = 0, .q = 2, .lasso = kSparse}}};
  if (rows.columns() > kDimensions) {
    recipe.projection =
        principal_directions(sample_functions(recipe, rows, sample), kDimensions).vectors;
  }
  return recipe;
}

}  // namespace

Recipe choose_recipe(const Rows& rows, std::span<const RowIndex> members,
                     const ClusterOptions& options, std::uint64_t seed) {
  if (options.model != Model::automatic) return published_recipe(options, rows.columns());
  std::vector<RowIndex> sample = Random(seed).sample(members.size(), kSampleRows);
  for (RowIndex& row : sample) row = members[row];

  const Shape shape = shape_of(rows, sample);
  Recipe recipe = shape.low_rank || rows.columns() < kLeastColumns
                      ? linear_recipe(shape.low_rank ? kDense : kSparse, rows.columns())
                      : additive_recipe(rows, sample);
  if (shape.low_rank && shape.one_sided) lift(recipe, rows, sample);
  if (shape.low_rank) whiten(recipe, rows, sample);
  recipe.neighbours = shape.low_rank ? kManyNeighbours : kFewNeighbours;
  recipe.count = shape.low_rank ? kByThrift : kByModularity;
  recipe.refit = true;
  for (Regression& regression : recipe.regressions) regression.lasso.gap = options.gap;
  return recipe;
}

}  // namespace coterie
