#pragma once

#include <cmath>
#include <vector>

#include "core/random.hpp"
#include "coterie/points.hpp"
#include "linalg/matrix.hpp"
#include "linalg/vectors.hpp"

namespace coterie {

inline Matrix<double> bell_matrix(std::size_t rows, std::size_t columns, Random& random) {
  Matrix<double> matrix(rows, columns);
  for (double& value : matrix.values()) {
    value = 2 * (random.uniform() + random.uniform() + random.uniform() - 1.5);
  }
  return matrix;
}

struct Planting {
  int clusters = 4;
  std::size_t dimension = 4;
  std::size_t columns = 60;
  int each = 40;
  double noise = 0.05;
  double bend = 0;  ///< Each point goes through exp(a·x), with its own a up to this size.
  std::uint64_t seed = 0;
};

/// Points near random subspaces, which take turns from row to row.
struct Planted {
  std::vector<double> values;
  std::vector<int> labels;
  std::size_t columns;

  explicit Planted(const Planting& plan) : columns(plan.columns) {
    Random random(plan.seed);
    const auto bases = bell_matrix(plan.clusters * plan.dimension, columns, random);
    for (int i = 0; i < plan.clusters * plan.each; ++i) {
      labels.push_back(i % plan.clusters);
      auto weights = bell_matrix(1, plan.dimension, random);
      normalise(weights.row(0));
      auto point = bell_matrix(1, columns, random);
      scale(point.row(0), plan.noise);
      for (std::size_t j = 0; j < plan.dimension; ++j) {
        add_scaled(point.row(0), weights(0, j), bases.row((labels.back() * plan.dimension) + j));
      }
      const double rate = plan.bend * random.uniform();
      for (const double x : point.row(0)) values.push_back(rate > 0 ? std::exp(rate * x) : x);
    }
  }

  [[nodiscard]] Points points() const { return {std::span(values), columns}; }
  [[nodiscard]] Points rows(std::size_t first, std::size_t count) const {
    return {std::span(values).subspan(first * columns, count * columns), columns};
  }
};

}  // namespace coterie
