#include <algorithm>

#include "groups/pursuit/blocks.hpp"
#include "groups/pursuit/finish.hpp"
#include "groups/pursuit/fit.hpp"

namespace coterie::groups {
namespace {

constexpr int kMostNodes = 200;
/// Blocks with more columns in use than this are left to `dive`.
constexpr int kLargestBasis = 400;
/// The reduced cost up to which new cliques are listed, and up to which known ones take part.
constexpr double kListedSlack = 0.3;
constexpr double kKnownSlack = 1;
/// The listing ends after this much work a row, or at one clique a row and this many more.
constexpr Work kListingEffort = 5000;
constexpr std::size_t kSpareCliques = 500;

/// Branch and bound that rounds up first, which always leads to whole numbers. It allows no
/// rounding down at first, then one on each path, then two: limited discrepancy search.
class WholeSearch {
 public:
  WholeSearch(Simplex& simplex, Budget& budget) : simplex_(&simplex), budget_(&budget) {}

  /// The best whole weights found, or none.
  std::vector<double> run() {
    for (int detours = 0; cut_short_ && !budget_->exhausted() && nodes_ < kMostNodes; ++detours) {
      cut_short_ = false;
      explore(detours);
    }
    return best_;
  }

 private:
  void explore(int detours) {
    if (budget_->exhausted() || ++nodes_ > kMostNodes) return;
    if (!simplex_->solve(*budget_) || simplex_->objective() > best_objective_ - 1e-7) return;
    std::vector<double> weights = simplex_->weights();
    // Large groups decide the most, so they go first.
    const auto priority = [&](std::size_t i) {
      return is_whole(weights[i]) ? 0 : (weights[i] - std::floor(weights[i])) * simplex_->cost(i);
    };
    std::size_t branch = 0;
    for (std::size_t i = 1; i < weights.size(); ++i) {
      if (priority(i) > priority(branch)) branch = i;
    }
    const double weight = weights[branch];
    if (is_whole(weight)) {
      best_objective_ = simplex_->objective();
      best_ = std::move(weights);
      return;
    }
    bounds_.resize(weights.size(), {0, kInfinity});
    const auto [lower, upper] = bounds_[branch];
    restrict(branch, std::ceil(weight), upper);
    explore(detours);
    cut_short_ |= detours == 0;
    if (detours > 0) {
      restrict(branch, lower, std::floor(weight));
      explore(detours - 1);
    }
    restrict(branch, lower, upper);
  }

  void restrict(std::size_t index, double lower, double upper) {
    bounds_[index] = {lower, upper};
    simplex_->restrict(index, lower, upper);
  }

  Simplex* simplex_;
  Budget* budget_;
  int nodes_ = 0;
  bool cut_short_ = true;
  std::vector<std::pair<double, double>> bounds_;
  std::vector<double> best_;
  double best_objective_ = kInfinity;
};

/// The rows of the fractional columns and of the columns in use that touch them.
std::vector<bool> rows_to_redo(const Program& program, const Columns& columns,
                               std::span<const double> weights) {
  std::vector<bool> redo(program.rows());
  for (int layer = 0; layer < 2; ++layer) {
    const std::vector<bool> before = redo;
    for (Column column = 0; column < weights.size(); ++column) {
      const std::span<const Row> rows = columns.rows(column);
      if (weights[column] == 0) continue;
      if (is_whole(weights[column]) &&
          std::ranges::none_of(rows, [&](Row r) { return before[r]; })) {
        continue;
      }
      for (const Row row : rows) redo[row] = true;
    }
  }
  return redo;
}

/// Whole numbers can need cliques that the relaxation had no use for.
void add_nearly_tight(const Program& program, const std::vector<bool>& redo,
                      std::span<const double> duals, Columns& columns, Budget& budget) {
  std::vector<Row> rows;
  for (Row row = 0; row < program.rows(); ++row) {
    if (redo[row]) rows.push_back(row);
  }
  const Piece area = program.piece().select(rows);
  const Lists parts = split(area.subsets);
  std::vector<double> part_duals;
  std::vector<Vertex> clique;
  for (std::size_t index = 0; index < parts.size(); ++index) {
    const Piece part = area.select(parts[index]);
    part_duals.clear();
    for (const Row row : parts[index]) part_duals.push_back(duals[rows[row]]);
    const Program part_program(part, program.rules());
    Budget share = budget.another(
        std::min<Work>(budget.left() / 4, kListingEffort * Work{part.subsets.rows()}));
    const std::size_t limit = columns.size() + kSpareCliques + part.subsets.rows();
    const auto add = [&](std::span<const Vertex> found, double) {
      clique.clear();
      for (const Vertex vertex : found) clique.push_back(area.origin[part.origin[vertex]]);
      columns.add(clique);
      if (columns.size() >= limit) share.give_up();
      return 1.0;
    };
    Pricer(part_program).enumerate(part_duals, 1, kListedSlack, share, add);
    budget.spend(share.spent());
  }
}

}  // namespace

void round_weights(const Program& program, Columns& columns, Relaxation& relaxation,
                   Budget& budget) {
  if (budget.exhausted()) return;
  const std::vector<bool> redo = rows_to_redo(program, columns, relaxation.weights);
  add_nearly_tight(program, redo, relaxation.duals, columns, budget);
  relaxation.weights.resize(columns.size());
  std::vector<Column> free;
  for (Column column = 0; column < columns.size(); ++column) {
    if (std::ranges::all_of(columns.rows(column), [&](Row row) { return redo[row]; }) &&
        (relaxation.weights[column] > 0 ||
         columns.reduced_cost(column, relaxation.duals) < kKnownSlack)) {
      free.push_back(column);
    }
  }
  solve_blocks(program, columns, free, kLargestBasis, relaxation.weights, budget,
               [](Simplex& simplex, Budget& share) { return WholeSearch(simplex, share).run(); });
}

}  // namespace coterie::groups
