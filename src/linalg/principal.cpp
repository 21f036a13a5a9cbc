#include "linalg/principal.hpp"

#include <algorithm>

#include "linalg/vectors.hpp"

namespace coterie {
namespace {

Eigenpairs<float> within_sampled_range(const Matrix<float>& rows, std::size_t count) {
  Matrix<float> range = transposed(rows.view().slice(0, count));
  orthonormalise_columns(range);
  range = product(Form::atb, rows, product(Form::ab, rows, range));
  orthonormalise_columns(range);
  const Matrix<float> reduced = product(Form::ab, rows, range);
  auto pairs = symmetric_eigenpairs(product(Form::atb, reduced, reduced));
  pairs.vectors = product(Form::abt, pairs.vectors, range);
  return pairs;
}

/// From MMᵀ, which shares its eigenvalues with MᵀM. Directions of no energy are zeros.
Eigenpairs<float> from_few_rows(const Matrix<float>& rows, std::size_t count) {
  auto [squares, vectors] = symmetric_eigenpairs(gram(rows));
  vectors.reshape(std::min(count, rows.rows()), rows.rows());
  for (std::size_t j = 0; j < vectors.rows(); ++j) {
    scale(vectors.row(j), squares[j] > 1e-6F * squares[0] ? 1 / std::sqrt(squares[j]) : 0);
  }
  return {std::move(squares), product(Form::ab, vectors, rows)};
}

Eigenpairs<float> by_cheapest_route(const Matrix<float>& rows, std::size_t count) {
  if (2 * rows.columns() <= 3 * count) return symmetric_eigenpairs(product(Form::atb, rows, rows));
  return rows.rows() <= 2 * count ? from_few_rows(rows, count) : within_sampled_range(rows, count);
}

}  // namespace

Eigenpairs<float> principal_directions(const Matrix<float>& rows, std::size_t count) {
  auto pairs = by_cheapest_route(rows, count);
  pairs.values.resize(std::min(count, pairs.values.size()));
  pairs.vectors.reshape(pairs.values.size(), rows.columns());
  double energy = 0;
  for (std::size_t i = 0; i < rows.rows(); ++i) energy += dot(rows.row(i), rows.row(i));
  for (float& value : pairs.values) value = value > 0 ? static_cast<float>(value / energy) : 0;
  return pairs;
}

}  // namespace coterie
