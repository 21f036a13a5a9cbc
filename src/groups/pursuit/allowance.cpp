#include "groups/pursuit/allowance.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace coterie::groups {
namespace {

/// Most pieces need little, so each may have this many times its rows' share, and a little more.
constexpr double kShares = 12;
constexpr double kSpareWork = 2e6;

int size_class(std::size_t rows) { return static_cast<int>(std::bit_width(rows)) - 1; }

}  // namespace

Work default_work(Row rows) {
  const Work size = rows;
  return 200'000'000 + std::min(200'000 * size, 2'000'000'000 + (600 * size));
}

Allowance::Allowance(const Lists& pieces) {
  for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
    rows_from[size_class(pieces[piece].size())] += pieces[piece].size();
  }
  std::partial_sum(rows_from.rbegin(), rows_from.rend(), rows_from.rbegin());
}

Work Allowance::of(Row rows) const {
  const Row sharing = std::max(rows, rows_from[size_class(rows)]);
  const double share = static_cast<double>(default_work(sharing)) * rows / sharing;
  return std::min(default_work(rows), static_cast<Work>(kSpareWork + (kShares * share)));
}

}  // namespace coterie::groups
