#include "guarantees/split.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "coterie/error.hpp"
#include "linalg/vectors.hpp"

namespace coterie {
namespace {

void validate(const GroupRegression& regression) {
  const auto& [target, atoms, q, lambda] = regression;
  if (q < 1 || q > kMaxBasisSize) {
    throw InputError(fmt::format("q is {}, but must be from 1 to {}", q, kMaxBasisSize));
  }
  if (target.empty() || atoms.size() % (q * target.size()) != 0) {
    throw InputError(fmt::format("{} values do not fill groups of {} atoms of length {}",
                                 atoms.size(), q, target.size()));
  }
  if (!(lambda > 0) || !std::isfinite(lambda + dot(target, target) + dot(atoms, atoms))) {
    throw InputError("lambda must be above 0, and every value finite");
  }
}

}  // namespace

Split::Split(const GroupRegression& regression, std::span<const std::size_t> support)
    : q(regression.q), target(regression.target) {
  validate(regression);
  std::vector<bool> chosen(regression.groups());
  if (support.empty()) throw InputError("the support is empty");
  for (const std::size_t group : support) {
    if (group >= chosen.size() || chosen[group]) {
      throw InputError(
          fmt::format("group {} is repeated, or is not among the {} groups", group, chosen.size()));
    }
    chosen[group] = true;
  }
  const std::size_t p = target.size();
  const double unit = 1 / std::sqrt(p);
  const auto gather = [&](std::span<const std::size_t> groups) {
    Matrix<double> atoms(groups.size() * q, p);
    for (std::size_t i = 0; i < groups.size(); ++i) {
      std::copy_n(&regression.atoms[groups[i] * q * p], q * p, &atoms(i * q, 0));
    }
    scale(atoms.values(), unit);
    return atoms;
  };
  std::vector<std::size_t> rest;
  for (std::size_t group = 0; group < chosen.size(); ++group) {
    if (!chosen[group]) rest.push_back(group);
  }
  inside = gather(support);
  outside = gather(rest);
  scale(target, unit);
}

std::vector<double> Split::residual(std::span<const double> beta) const {
  std::vector<double> result = target;
  for (std::size_t i = 0; i < beta.size(); ++i) add_scaled(result, -beta[i], inside.row(i));
  return result;
}

double Split::largest_correlation(const Matrix<double>& atoms,
                                  std::span<const double> residual) const {
  double largest = 0;
  for (std::size_t first = 0; first < atoms.rows(); first += q) {
    double square = 0;
    for (std::size_t i = first; i < first + q; ++i) {
      square += std::pow(dot(atoms.row(i), residual), 2);
    }
    largest = std::max(largest, square);
  }
  return std::sqrt(largest);
}

}  // namespace coterie
