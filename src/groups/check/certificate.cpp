#include <algorithm>
#include <cmath>

#include "groups/check/conditions.hpp"

namespace coterie::groups {
namespace {

/// The groups' equations are met to within this share, far inside the rivals' margin.
constexpr double kTolerance = 1e-11;

/// The least-norm duals with every group tight and every known rival slack by the margin, by
/// projecting onto one constraint at a time (Hildreth's method).
class LeastNormDuals {
 public:
  LeastNormDuals(const Support& support, double margin)
      : columns_(support.columns()),
        groups_(columns_.size()),
        margin_(margin),
        duals_(support.program().rows()) {}

  [[nodiscard]] const std::vector<double>& duals() const { return duals_; }
  std::size_t add_rivals(const Violations& rivals) { return columns_.add(rivals); }

  /// Whether the constraints were met within the budget.
  bool solve(Budget& budget) {
    multipliers_.resize(columns_.size());
    while (!budget.exhausted()) {
      bool met = true;
      for (Column column = 0; column < columns_.size(); ++column) met &= project(column);
      budget.spend(50 + static_cast<Work>(4 * columns_.entries()));
      if (met) return true;
    }
    return false;
  }

 private:
  /// Returns whether the constraint held well enough before.
  bool project(Column column) {
    const bool rival = column >= groups_;
    const double cost = columns_.cost(column);
    const double slack = columns_.reduced_cost(column, duals_) - (rival ? margin_ * cost : 0);
    double step = slack / static_cast<double>(columns_.rows(column).size());
    if (rival) step = std::min(step, -multipliers_[column]);
    multipliers_[column] += step;
    for (const Row row : columns_.rows(column)) duals_[row] += columns_.sign(column) * step;
    return rival ? slack > -margin_ * cost / 4 : std::abs(slack) < kTolerance * cost;
  }

  Columns columns_;
  Column groups_;
  double margin_;
  std::vector<double> duals_;
  std::vector<double> multipliers_;
};

}  // namespace

bool certify(const Support& support, Budget& budget) {
  const Program& program = support.program();
  // A group of k less one member is slack by about 1/k at best.
  const double margin = std::min(1e-3, 0.1 / program.max_size());
  const Pricer pricer(program);
  LeastNormDuals certificate(support, margin);
  while (certificate.solve(budget)) {
    Violations rivals;
    bool complete = true;
    for (const double sign : {1.0, -1.0}) {
      if (sign < 0 && !program.rules().allow_negative) break;
      std::vector<double> duals = certificate.duals();
      for (double& dual : duals) dual *= sign;
      const auto note = [&](std::span<const Vertex> clique, double sum) {
        if (sign > 0 && support.columns().find(clique)) return 1 - (margin / 2);
        (sign > 0 ? rivals.positive : rivals.negative).push_back(clique);
        // Only worse rivals matter for the rest of this region.
        return sum / program.cost(clique.size());
      };
      complete &= pricer.enumerate(duals, 1 - (margin / 2), 0, budget, note);
    }
    if (rivals.positive.size() + rivals.negative.size() == 0) return complete;
    if (certificate.add_rivals(rivals) == 0) break;
  }
  return false;
}

}  // namespace coterie::groups
