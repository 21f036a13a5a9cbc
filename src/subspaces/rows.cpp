#include "subspaces/rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/blocks.hpp"
#include "core/random.hpp"
#include "coterie/error.hpp"
#include "linalg/matrix.hpp"
#include "linalg/vectors.hpp"

namespace coterie {
namespace {

constexpr std::size_t kMaxRows = 100'000'000;  // keeps the count of atoms within BLAS's integers
constexpr std::size_t kMaxColumns = std::size_t{1} << 20U;
/// Distance between unit rows within which they are one: what writing six digits can move a row.
constexpr double kSame = 5e-6;

void validate(const Points& points) {
  if (points.size() == 0) throw InputError("there are no points");
  if (points.columns < 2) {
    throw InputError(
        fmt::format("points need 2 columns or more, but these have {}", points.columns));
  }
  if (points.size() % points.columns != 0) {
    throw InputError(
        fmt::format("{} values do not fill rows of {} columns", points.size(), points.columns));
  }
  if (points.rows() > kMaxRows) {
    throw InputError(fmt::format("there are {} rows; the limit is {}", points.rows(), kMaxRows));
  }
  if (points.columns > kMaxColumns) {
    throw InputError(fmt::format("there are {} columns; the limit is {}. Is a point a column?",
                                 points.columns, kMaxColumns));
  }
  const auto check = [&](auto values) {
    const auto bad = std::ranges::find_if(values, [](auto value) { return !std::isfinite(value); });
    if (bad == values.end()) return;
    const std::size_t at = bad - values.begin();
    throw InputError(fmt::format("row {}, column {} holds {}, but every value must be finite",
                                 (at / points.columns) + 1, (at % points.columns) + 1,
                                 std::isnan(*bad) ? "NaN" : "infinity"));
  };
  std::visit(check, points.values);
}

/// Scales by the largest entry first, so that no square overflows or vanishes.
COTERIE_VECTORISED double to_unit_length(std::span<double> row) {
  const std::size_t size = row.size();
  double largest = 0;
#pragma omp simd reduction(max : largest)
  for (std::size_t i = 0; i < size; ++i) largest = std::max(largest, std::abs(row[i]));
  if (largest == 0) return 0;
  for (double& value : row) value /= largest;
  const double length = norm(row);
  scale(row, 1 / length);
  return largest * length;
}

/// |u·d| for a few fixed unit directions d. Those of multiples differ by at most kSame.
struct Print {
  std::array<double, 3> along{};
  RowIndex row = kNoRow;
  auto operator<=>(const Print&) const = default;
};

std::vector<Print> sorted_prints(const Rows& rows) {
  Matrix<double> directions(Print().along.size(), rows.columns());
  Random random(0);
  for (double& value : directions.values()) value = random.uniform() - 0.5;
  for (std::size_t d = 0; d < directions.rows(); ++d) normalise(directions.row(d));
  std::vector<Print> prints(rows.size());
  for_each_block(rows.size(), 256, [&](std::size_t begin, std::size_t end) {
    std::vector<double> unit(rows.columns());
    for (RowIndex row = begin; row < end; ++row) {
      if (rows.read(row, unit) == 0) continue;
      prints[row].row = row;
      for (std::size_t d = 0; d < directions.rows(); ++d) {
        prints[row].along[d] = std::abs(dot(unit, directions.row(d)));
      }
    }
  });
  std::erase_if(prints, [](const Print& print) { return print.row == kNoRow; });
  std::ranges::sort(prints);
  return prints;
}

bool are_multiples(const Rows& rows, const Print& a, const Print& b) {
  const auto close = [](double x, double y) { return std::abs(x - y) <= kSame; };
  if (!std::ranges::equal(a.along, b.along, close)) return false;
  std::vector<double> u(rows.columns());
  std::vector<double> v(rows.columns());
  rows.read(a.row, u);
  rows.read(b.row, v);
  add_scaled(u, dot(u, v) > 0 ? -1.0 : 1.0, v);
  return norm(u) <= kSame;
}

}  // namespace

Rows::Rows(const Points& points) : first_(points) { validate(points); }

Rows::Rows(const Points& known, const Points& fresh) : first_(known), second_(fresh) {
  if (fresh.columns != known.columns) {
    throw InputError(fmt::format("the fresh points have {} columns, but the known ones have {}",
                                 fresh.columns, known.columns));
  }
  validate(known);
  validate(fresh);
}

double Rows::read(RowIndex row, std::span<double> unit) const {
  const bool fresh = row >= first_.rows();
  const std::size_t start = (fresh ? row - first_.rows() : row) * columns();
  std::visit([&](auto values) { std::copy_n(&values[start], columns(), unit.begin()); },
             (fresh ? second_ : first_).values);
  return to_unit_length(unit);
}

std::vector<RowIndex> find_originals(const Rows& rows) {
  std::vector<RowIndex> leader_of(rows.size(), kNoRow);
  std::vector<Print> leaders;
  for (const Print& print : sorted_prints(rows)) {
    RowIndex& leader = leader_of[print.row];
    for (auto other = leaders.rbegin();
         leader == kNoRow && other != leaders.rend() && print.along[0] - other->along[0] <= kSame;
         ++other) {
      if (are_multiples(rows, print, *other)) leader = other->row;
    }
    if (leader != kNoRow) continue;
    leader = print.row;
    leaders.push_back(print);
  }
  std::vector<RowIndex> first_follower(rows.size(), kNoRow);
  for (RowIndex row = 0; row < rows.size(); ++row) {
    if (leader_of[row] == kNoRow) continue;
    RowIndex& first = first_follower[leader_of[row]];
    first = std::min(first, row);
    leader_of[row] = first;
  }
  return leader_of;
}

}  // namespace coterie
