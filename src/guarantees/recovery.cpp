#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#include "coterie/error.hpp"
#include "coterie/guarantees.hpp"
#include "guarantees/split.hpp"
#include "linalg/dense.hpp"
#include "linalg/vectors.hpp"

namespace coterie {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// N(A) = max_g Σ_h ‖A_gh‖₂. The Frobenius norm of a block row would be smaller, and no bound.
double block_norm(const Matrix<double>& matrix, std::size_t q) {
  double largest = 0;
  for (std::size_t row = 0; row < matrix.rows(); row += q) {
    double sum = 0;
    for (std::size_t column = 0; column < matrix.columns(); column += q) {
      const View<const double> block{&matrix(row, column), q, q, matrix.columns()};
      Matrix<double> square(q, q);
      multiply(Form::atb, block, block, square.view());
      sum += std::sqrt(symmetric_eigenpairs(std::move(square)).values.front());
    }
    largest = std::max(largest, sum);
  }
  return largest;
}

/// Σ⁻¹, or nothing if Σ is too near singular for that to be trusted.
std::optional<Matrix<double>> inverse_gram(const Matrix<double>& atoms) {
  if (atoms.rows() > atoms.columns()) return std::nullopt;
  Eigenpairs<double> pairs = symmetric_eigenpairs(product(Form::abt, atoms, atoms));
  if (!(pairs.values.back() > 1e-10 * pairs.values.front())) return std::nullopt;
  return inverse(std::move(pairs));
}

}  // namespace

RecoveryCondition check_recovery(const GroupRegression& regression,
                                 std::span<const std::size_t> support,
                                 std::span<const double> reference) {
  const Split split(regression, support);
  if (!reference.empty() && reference.size() != split.inside.rows()) {
    throw InputError(fmt::format("the reference has {} values, but the support has {} atoms",
                                 reference.size(), split.inside.rows()));
  }
  const SerialBlas serial;
  const auto inverse = inverse_gram(split.inside);
  if (!inverse) return {.delta = -kInfinity, .noise = kInfinity, .error_bound = kInfinity};

  const Matrix<double> solver = product(Form::ab, *inverse, split.inside);  // Σ⁻¹Ψ_Tᵀ
  std::vector<double> fit(solver.rows());
  for (std::size_t i = 0; i < fit.size(); ++i) fit[i] = dot(solver.row(i), split.target);
  RecoveryCondition result{
      .delta = 1 - block_norm(product(Form::abt, split.outside, solver), split.q),
      .noise = split.largest_correlation(split.outside, split.residual(fit)),
      .error_bound = kInfinity};
  result.holds = result.delta > 0 && regression.lambda > result.noise / result.delta;
  if (result.holds) {
    const auto residual =
        split.residual(reference.empty() ? std::span<const double>(fit) : reference);
    result.error_bound = block_norm(*inverse, split.q) *
                         (split.largest_correlation(split.inside, residual) + regression.lambda);
  }
  return result;
}

}  // namespace coterie
