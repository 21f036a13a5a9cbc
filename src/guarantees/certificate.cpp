#include <algorithm>
#include <array>
#include <cmath>

#include "coterie/guarantees.hpp"
#include "guarantees/split.hpp"
#include "lasso/duality.hpp"
#include "lasso/group_lasso.hpp"
#include "linalg/vectors.hpp"

namespace coterie {
namespace {

std::vector<double> solve_inside(const Split& split, double lambda) {
  Dictionary dictionary{.atoms = Matrix<float>(split.inside.rows(), split.target.size()),
                        .q = split.q};
  Matrix<float> target(1, split.target.size());
  std::ranges::copy(split.inside.values(), dictionary.atoms.values().begin());
  std::ranges::copy(split.target, target.values().begin());
  RunControl control;
  const Code code =
      solve_group_lassos(dictionary, target, std::array{kNoGroup},
                         {.lambda = lambda, .relative = false, .gap = 1e-6}, control)[0];
  std::vector<double> beta(split.inside.rows());
  for (std::size_t g = 0; g < code.groups.size(); ++g) {
    std::copy_n(&code.beta[g * split.q], split.q, &beta[code.groups[g] * split.q]);
  }
  return beta;
}

/// The Frobenius norm of the largest group, which bounds its spectral norm.
double largest_group(const Matrix<double>& atoms, std::size_t q) {
  const std::size_t size = q * atoms.columns();
  double largest = 0;
  for (std::size_t first = 0; first < atoms.values().size(); first += size) {
    largest = std::max(largest, norm(atoms.values().subspan(first, size)));
  }
  return largest;
}

}  // namespace

SupportCertificate certify_support(const GroupRegression& regression,
                                   std::span<const std::size_t> support) {
  const Split split(regression, support);
  SupportCertificate result{.beta = solve_inside(split, regression.lambda)};
  const std::vector<double> residual = split.residual(result.beta);

  const double energy = dot(split.target, split.target);
  const double along = dot(split.target, residual);
  Duality duality{.lambda = regression.lambda,
                  .energy = energy,
                  .fit = energy - along,
                  .slope = along - dot(residual, residual),
                  .worst = split.largest_correlation(split.inside, residual)};
  for (std::size_t first = 0; first < result.beta.size(); first += split.q) {
    duality.length += norm(std::span(result.beta).subspan(first, split.q));
  }
  // The objective is strongly convex in the fit, so ½‖r − r*‖² ≤ primal − dual.
  const double distance = std::sqrt(2 * duality.gap() * duality.primal());
  result.correlation = split.largest_correlation(split.outside, residual);
  result.slack = distance * largest_group(split.outside, split.q);
  result.holds = result.correlation + result.slack < regression.lambda;
  return result;
}

}  // namespace coterie
