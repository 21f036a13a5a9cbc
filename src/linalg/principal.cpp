#include "linalg/principal.hpp"

#include <algorithm>

#include "linalg/vectors.hpp"

namespace coterie {
namespace {

Eigenpairs<float> within_sampled_range(const Matrix<float>& rows, std::size_t count) {
  Matrix<float> start(std::min(count, rows.rows()), rows.columns());
  std::copy_n(rows.values().begin(), start.values().size(), start.values().begin());
  Matrix<float> range = transposed(start);
  orthonormalise_columns(range);
  range = product(Form::atb, rows, product(Form::ab, rows, range));
  orthonormalise_columns(range);
  const Matrix<float> reduced = product(Form::ab, rows, range);
  auto pairs = symmetric_eigenpairs(product(Form::atb, reduced, reduced));
  pairs.vectors = product(Form::abt, pairs.vectors, range);
  return pairs;
}

}  // namespace

Eigenpairs<float> principal_directions(const Matrix<float>& rows, std::size_t count) {
  auto pairs = rows.columns() > count + (count / 2)
                   ? within_sampled_range(rows, count)
                   : symmetric_eigenpairs(product(Form::atb, rows, rows));
  pairs.values.resize(std::min(count, pairs.values.size()));
  pairs.vectors.reshape(pairs.values.size(), rows.columns());
  double energy = 0;
  for (std::size_t i = 0; i < rows.rows(); ++i) energy += dot(rows.row(i), rows.row(i));
  for (float& value : pairs.values) value = value > 0 ? static_cast<float>(value / energy) : 0;
  return pairs;
}

}  // namespace coterie
