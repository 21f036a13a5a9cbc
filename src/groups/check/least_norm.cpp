#include "groups/check/least_norm.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "linalg/vectors.hpp"

namespace coterie::groups {
namespace {

/// The groups' equations are met to within this share, far inside the rivals' margin.
constexpr double kTolerance = 1e-11;
/// No dual of a tight group is much over 1, so the search ends if their mean square must pass this.
constexpr double kLargestMeanSquare = 25;
/// The face is chosen again once the squared gradient on it has fallen to this share.
constexpr double kProgress = 1e-4;

}  // namespace

LeastNormDuals::LeastNormDuals(const Support& support, double margin)
    : columns_(support.columns()),
      groups_(columns_.size()),
      margin_(margin),
      duals_(support.program().rows()),
      most_gain_(kLargestMeanSquare * support.program().rows() / 2) {}

bool LeastNormDuals::solve(Budget& budget) {
  multipliers_.resize(columns_.size());
  std::vector<Column> face;
  while (!budget.exhausted() && gained_ < most_gain_) {
    bool met = true;
    for (Column column = 0; column < columns_.size(); ++column) met &= project(column);
    budget.spend(50 + static_cast<Work>(4 * columns_.entries()));
    if (met) return true;
    face.clear();
    for (Column column = 0; column < columns_.size(); ++column) {
      if (!is_rival(column) || multipliers_[column] < 0) face.push_back(column);
    }
    while (ascend(face, budget)) {
    }
  }
  return false;
}

double LeastNormDuals::slack(Column column) const {
  return columns_.reduced_cost(column, duals_) -
         (is_rival(column) ? margin_ * columns_.cost(column) : 0);
}

bool LeastNormDuals::project(Column column) {
  const double share = slack(column) / columns_.cost(column);
  double step = share / columns_.cost(column);
  if (is_rival(column)) step = std::min(step, -multipliers_[column]);
  multipliers_[column] += step;
  if (step != 0) {
    for (const Row row : columns_.rows(column)) duals_[row] += columns_.sign(column) * step;
  }
  return is_rival(column) ? share > -margin_ / 4 : std::abs(share) < kTolerance;
}

bool LeastNormDuals::ascend(std::vector<Column>& face, Budget& budget) {
  std::vector<double> gradient(face.size());  // by normalised column, like the direction
  std::vector<double> direction(face.size());
  std::vector<double> image(duals_.size());
  double enough = 0;
  for (double before = kInfinity; !budget.exhausted() && gained_ < most_gain_;) {
    for (std::size_t i = 0; i < face.size(); ++i) {
      gradient[i] = slack(face[i]) / columns_.cost(face[i]);
    }
    const double square = dot(gradient, gradient);
    if (enough == 0) enough = std::max(kProgress * square, kTolerance * kTolerance / 100);
    if (square <= enough) break;
    scale(direction, square / std::exchange(before, square));
    add_scaled(direction, 1.0, gradient);

    std::ranges::fill(image, 0);
    double room = kInfinity;
    std::size_t blocking = 0;
    for (std::size_t i = 0; i < face.size(); ++i) {
      const double rate = direction[i] / columns_.cost(face[i]);
      for (const Row row : columns_.rows(face[i])) image[row] += columns_.sign(face[i]) * rate;
      budget.spend(20 + (3 * std::ssize(columns_.rows(face[i]))));
      if (is_rival(face[i]) && rate > 0 && -multipliers_[face[i]] < room * rate) {
        room = -multipliers_[face[i]] / rate;
        blocking = i;
      }
    }
    const double slope = dot(gradient, direction);
    const double curvature = dot(image, image);
    if (slope <= 0) break;
    const double step = std::min(slope / curvature, room);
    gained_ += std::isinf(step) ? step : step * (slope - (step * curvature / 2));
    if (gained_ >= most_gain_) break;
    add_scaled(duals_, step, image);
    for (std::size_t i = 0; i < face.size(); ++i) {
      multipliers_[face[i]] += step * direction[i] / columns_.cost(face[i]);
    }
    if (step < room) continue;
    multipliers_[face[blocking]] = 0;
    face.erase(face.begin() + blocking);
    return true;
  }
  return false;
}

}  // namespace coterie::groups
