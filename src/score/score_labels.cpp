#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>
#include <unordered_map>

#include "coterie/error.hpp"
#include "coterie/score.hpp"
#include "linalg/matrix.hpp"

namespace coterie {
namespace {

constexpr std::size_t kMaxCells = 25'000'000;

std::unordered_map<int, std::size_t> number_labels(std::span<const int> labels) {
  std::unordered_map<int, std::size_t> numbers;
  for (const int label : labels) numbers.try_emplace(label, numbers.size());
  return numbers;
}

/// The Hungarian method, which adds one row at a time along a shortest augmenting path.
class Matching {
 public:
  /// `gain` has no more rows than columns.
  explicit Matching(const Matrix<double>& gain)
      : gain_(gain),
        row_price_(gain.rows()),
        column_price_(gain.columns() + 1),
        owner_(gain.columns() + 1, kNobody) {
    for (std::size_t row = 0; row < gain.rows(); ++row) add(row);
  }

  /// The greatest sum of one cell from each row, no two in a column.
  [[nodiscard]] double total() const {
    double sum = 0;
    for (std::size_t j = 0; j < gain_.columns(); ++j) {
      if (owner_[j] != kNobody) sum += gain_(owner_[j], j);
    }
    return sum;
  }

 private:
  static constexpr std::size_t kNobody = std::numeric_limits<std::size_t>::max();

  void add(std::size_t added) {
    const std::size_t start = gain_.columns();  // a spare column, where each path begins
    std::vector<double> slack(start + 1, std::numeric_limits<double>::infinity());
    std::vector<bool> reached(start + 1);
    std::vector<std::size_t> came_from(start + 1);
    std::size_t at = start;
    for (owner_[start] = added; owner_[at] != kNobody;) {
      reached[at] = true;
      const std::size_t row = owner_[at];
      std::size_t next = start;
      for (std::size_t j = 0; j < start; ++j) {
        if (reached[j]) continue;
        const double cost = row_price_[row] + column_price_[j] - gain_(row, j);
        if (cost < slack[j]) std::tie(slack[j], came_from[j]) = std::pair(cost, at);
        if (slack[j] < slack[next] || (slack[j] == slack[next] && owner_[j] == kNobody)) next = j;
      }
      const double step = slack[next];
      for (std::size_t j = 0; j <= start; ++j) {
        (reached[j] ? row_price_[owner_[j]] : slack[j]) -= step;
        column_price_[j] += reached[j] ? step : 0;
      }
      at = next;
    }
    for (; at != start; at = came_from[at]) owner_[at] = owner_[came_from[at]];
  }

  const Matrix<double>& gain_;
  std::vector<double> row_price_;
  std::vector<double> column_price_;
  std::vector<std::size_t> owner_;
};

double entropy(std::span<const double> counts, double total) {
  double sum = 0;
  for (const double count : counts) sum -= count > 0 ? count / total * std::log(count / total) : 0;
  return sum;
}

double pairs_within(std::span<const double> counts) {
  double sum = 0;
  for (const double count : counts) sum += count * (count - 1) / 2;
  return sum;
}

}  // namespace

LabelsScore score_labels(std::span<const int> found, std::span<const int> truth) {
  if (found.size() != truth.size() || found.empty()) {
    throw InputError(
        fmt::format("there are {} labels found and {} true ones, but each point needs "
                    "one of each",
                    found.size(), truth.size()));
  }
  const auto rows = number_labels(found);
  const auto columns = number_labels(truth);
  if (rows.size() * columns.size() > kMaxCells) {
    throw InputError(fmt::format("{} × {} different labels pass the limit of {} combinations",
                                 rows.size(), columns.size(), kMaxCells));
  }
  Matrix<double> table(rows.size(), columns.size());
  std::vector<double> row_sums(rows.size());
  std::vector<double> column_sums(columns.size());
  for (std::size_t i = 0; i < found.size(); ++i) {
    ++table(rows.at(found[i]), columns.at(truth[i]));
    ++row_sums[rows.at(found[i])];
    ++column_sums[columns.at(truth[i])];
  }
  const auto points = static_cast<double>(found.size());
  const double entropies = entropy(row_sums, points) + entropy(column_sums, points);
  const double information = std::max(entropies - entropy(table.values(), points), 0.0);
  const double in_rows = pairs_within(row_sums);
  const double in_columns = pairs_within(column_sums);
  const double chance = in_rows * in_columns / std::max(points * (points - 1) / 2, 1.0);
  const double room = ((in_rows + in_columns) / 2) - chance;
  return {.points = found.size(),
          .found = rows.size(),
          .truth = columns.size(),
          .accuracy =
              Matching(rows.size() > columns.size() ? transposed(table) : table).total() / points,
          .nmi = entropies > 0 ? std::min(2 * information / entropies, 1.0) : 1,
          .ari = room > 0 ? (pairs_within(table.values()) - chance) / room : 1};
}

}  // namespace coterie
