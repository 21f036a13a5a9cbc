#include "subspaces/bases.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numbers>
#include <numeric>
#include <vector>

#include "linalg/vectors.hpp"

namespace coterie {
namespace {

COTERIE_VECTORISED void standardise(std::span<const double> values, std::span<float> out) {
  const std::size_t size = values.size();
  const double mean = std::reduce(values.begin(), values.end()) / static_cast<double>(size);
  for (std::size_t i = 0; i < size; ++i) out[i] = static_cast<float>(values[i] - mean);
  const double spread = norm(out);
  scale(out, static_cast<float>(spread > 1e-9 * norm(values) ? 1 / spread : 0));
}

/// Function j ≥ 1 of the q that span the natural cubic splines with knots at 0, 1/q, …, 1.
double natural_spline(std::size_t j, std::size_t q, double u) {
  const auto piece = [&](std::size_t index) {
    const double knot = static_cast<double>(index) / static_cast<double>(q);
    const double past = std::max(u - knot, 0.0);
    return past * past * past / (1 - knot);
  };
  return j == 1 ? u : piece(j - 2) - piece(q - 1);
}

/// The positions of the values in ascending order, by radix sort: ranking is much of a run on
/// images.
std::vector<std::uint32_t> ascending_order(std::span<const float> values) {
  std::vector<std::uint32_t> keys(values.size());
  std::array<std::array<std::uint32_t, 256>, 4> counts{};
  for (std::size_t i = 0; i < values.size(); ++i) {
    const auto bits = std::bit_cast<std::uint32_t>(values[i]);
    keys[i] = std::signbit(values[i]) ? ~bits : bits | 0x80000000U;
    for (unsigned byte = 0; byte < 4; ++byte) ++counts[byte][(keys[i] >> (8 * byte)) & 255U];
  }
  std::vector<std::uint32_t> order(values.size());
  std::vector<std::uint32_t> next(values.size());
  std::iota(order.begin(), order.end(), 0);
  for (unsigned byte = 0; byte < 4; ++byte) {
    std::array<std::uint32_t, 256> starts{};
    std::exclusive_scan(counts[byte].begin(), counts[byte].end(), starts.begin(), 0U);
    for (const auto i : order) next[starts[(keys[i] >> (8 * byte)) & 255U]++] = i;
    order.swap(next);
  }
  return order;
}

std::vector<double> mean_ranks(std::span<const double> x) {
  const std::vector<float> values(x.begin(), x.end());
  const std::vector<std::uint32_t> order = ascending_order(values);
  std::vector<double> ranks(x.size());
  for (std::size_t begin = 0, end = 0; begin < order.size(); begin = end) {
    while (end < order.size() && values[order[end]] == values[order[begin]]) ++end;
    const double rank = static_cast<double>(begin + end) / 2;
    for (std::size_t i = begin; i < end; ++i) ranks[order[i]] = rank;
  }
  return ranks;
}

}  // namespace

void expand_in_basis(Basis basis, std::span<const double> x, View<float> out) {
  standardise(x, out.row(0));
  const auto [least, most] = std::ranges::minmax(x);
  std::vector<double> values(x.size(), 1);
  for (std::size_t j = 1; j < out.rows; ++j) {
    const double frequency = std::numbers::pi * static_cast<double>(j);
    for (std::size_t i = 0; i < x.size(); ++i) {
      const double u = most > least ? (x[i] - least) / (most - least) : 0;
      if (basis == Basis::polynomial) values[i] *= (2 * u) - 1;
      if (basis == Basis::spline) values[i] = natural_spline(j, out.rows - 1, u);
      if (basis == Basis::cosine) values[i] = std::cos(frequency * u);
    }
    standardise(values, out.row(j));
  }
}

void expand_in_ranks(std::span<const double> x, View<float> out) {
  standardise(x, out.row(0));
  standardise(mean_ranks(x), out.row(1));
}

COTERIE_VECTORISED void orthonormalise_rows(View<float> rows) {
  constexpr float kDependent = 1e-4F;
  for (std::size_t j = 0; j < rows.rows; ++j) {
    const auto row = rows.row(j);
    for (int pass = 0; pass < 2; ++pass) {  // twice, for orthogonality in single precision
      for (std::size_t i = 0; i < j; ++i) add_scaled(row, -dot(row, rows.row(i)), rows.row(i));
    }
    const float length = norm(row);
    scale(row, length > kDependent ? 1 / length : 0);
  }
}

}  // namespace coterie
