#include "groups/pursuit/simplex.hpp"

#include <ClpEventHandler.hpp>
#include <ClpSimplex.hpp>
#include <CoinError.hpp>
#include <algorithm>
#include <map>
#include <tuple>

namespace coterie::groups {
namespace {

constexpr double kTolerance = 1e-9;
/// The price of a shortfall that nothing may make up; far above any dual of a feasible program.
constexpr double kForbidden = 1e4;

/// Clp's start and finish options that carry the factorisation over to the next solve.
constexpr int kKeepWorkAreas = 1 | 2 | 4;

class BudgetWatcher : public ClpEventHandler {
 public:
  BudgetWatcher(Budget& budget, Work per_pivot) : budget_(&budget), per_pivot_(per_pivot) {}
  [[nodiscard]] ClpEventHandler* clone() const override { return new BudgetWatcher(*this); }
  int event(Event which) override {
    if (which != endOfIteration) return kGoOn;
    budget_->spend(per_pivot_);
    return budget_->exhausted() ? kStop : kGoOn;
  }

 private:
  static constexpr int kGoOn = -1;
  static constexpr int kStop = 0;
  Budget* budget_;
  Work per_pivot_;
};

/// A row's bounds and the indices of its columns.
using RowShape = std::tuple<double, double, std::vector<int>>;

/// Most rows of a large clique are alike, and one stands for them all.
std::map<RowShape, std::vector<Row>> rows_by_shape(const Program& program, const Columns& columns,
                                                   std::span<const Column> chosen,
                                                   std::span<const double> fixed) {
  std::vector<std::pair<Row, int>> entries;
  for (int index = 0; index < std::ssize(chosen); ++index) {
    for (const Row row : columns.rows(chosen[index])) entries.emplace_back(row, index);
  }
  std::ranges::sort(entries);
  std::map<RowShape, std::vector<Row>> shapes;
  RowShape shape;
  auto& [lower, upper, indices] = shape;
  for (auto entry = entries.begin(); entry != entries.end();) {
    const Row row = entry->first;
    indices.clear();
    for (; entry != entries.end() && entry->first == row; ++entry) indices.push_back(entry->second);
    lower = program.lower(row) - fixed[row];
    upper = program.upper(row) - fixed[row];
    if (program.full(row, fixed[row])) upper = 0;
    if (lower > 0 || std::isfinite(upper)) shapes[shape].push_back(row);
  }
  return shapes;
}

}  // namespace

Simplex::Simplex(const Program& program, const Columns& columns, std::span<const Column> chosen,
                 std::span<const double> fixed)
    : program_(&program),
      chosen_(chosen.size()),
      shortfall_cost_(std::min(
          {program.rules().under_cost, program.cost(program.subsets().order()), kForbidden})),
      model_(std::make_unique<ClpSimplex>()) {
  const auto shapes = rows_by_shape(program, columns, chosen, fixed);
  scale_ = program.least_count();
  for (const auto& [shape, rows] : shapes) scale_ = std::max(scale_, std::get<0>(shape) / 1e5);

  std::vector<double> costs;
  for (const Column column : chosen) costs.push_back(columns.cost(column));
  std::vector<double> lower;
  std::vector<double> upper;
  std::vector<CoinBigIndex> starts{0};
  std::vector<int> indices;
  std::vector<double> values;
  const double excess_cost =
      std::min(program.rules().over_cost, program.rules().allow_negative ? kForbidden : kInfinity);
  const auto add_slack = [&](double sign, double cost) {
    if (std::isinf(cost)) return;
    indices.push_back(static_cast<int>(costs.size()));
    values.push_back(sign);
    costs.push_back(cost);
  };
  for (const auto& [shape, rows] : shapes) {
    merged_.push_back(rows);
    lower.push_back(std::get<0>(shape) / scale_);
    upper.push_back(std::min(std::get<1>(shape) / scale_, COIN_DBL_MAX));
    for (const int index : std::get<2>(shape)) {
      indices.push_back(index);
      values.push_back(columns.sign(chosen[index]));
    }
    add_slack(1, shortfall_cost_ * static_cast<double>(rows.size()));
    add_slack(-1, excess_cost * static_cast<double>(rows.size()));
    starts.push_back(static_cast<CoinBigIndex>(indices.size()));
  }
  const CoinPackedMatrix matrix(false, static_cast<int>(costs.size()),
                                static_cast<int>(lower.size()), starts.back(), values.data(),
                                indices.data(), starts.data(), nullptr);
  model_->setLogLevel(0);
  model_->scaling(0);
  model_->setPrimalTolerance(kTolerance);
  model_->setDualTolerance(kTolerance);
  model_->loadProblem(matrix, nullptr, nullptr, costs.data(), lower.data(), upper.data());
}

Simplex::~Simplex() = default;

bool Simplex::solve(Budget& budget) {
  const Work rows = model_->numberRows();
  const Work per_pivot = 1000 + (20 * rows) + (model_->getNumElements() / 2);
  budget.spend(30'000 + (10 * per_pivot));
  const BudgetWatcher watcher(budget, per_pivot);
  model_->passInEventHandler(&watcher);
  // Not initialSolve, which installs a signal handler and keeps a global.
  try {
    model_->dual(0, kKeepWorkAreas);
  } catch (const CoinError&) {
    return false;  // No std::exception, so no caller would catch it. The weights stay as they were.
  }
  return model_->isProvenOptimal();
}

void Simplex::restrict(std::size_t index, double lower, double upper) {
  model_->setColumnBounds(static_cast<int>(index), lower / scale_,
                          std::min(upper / scale_, COIN_DBL_MAX));
}

double Simplex::cost(std::size_t index) const { return model_->getObjCoefficients()[index]; }

double Simplex::objective() const { return scale_ * model_->objectiveValue(); }

std::vector<double> Simplex::weights() const {
  std::vector<double> weights(model_->getColSolution(), model_->getColSolution() + chosen_);
  for (double& weight : weights) weight = weight > 10 * kTolerance ? scale_ * weight : 0;
  return weights;
}

std::vector<double> Simplex::duals() const {
  std::vector<double> duals(program_->rows());
  for (Row row = 0; row < duals.size(); ++row) {
    if (program_->lower(row) > 0) duals[row] = shortfall_cost_;
    if (program_->upper(row) < 0) duals[row] = -shortfall_cost_;
  }
  for (std::size_t index = 0; index < merged_.size(); ++index) {
    const double share = model_->getRowPrice()[index] / static_cast<double>(merged_[index].size());
    for (const Row row : merged_[index]) {
      const double least = std::isinf(program_->upper(row)) ? 0 : -program_->rules().over_cost;
      duals[row] = std::clamp(share, least, shortfall_cost_);
    }
  }
  return duals;
}

}  // namespace coterie::groups
