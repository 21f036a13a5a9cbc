#include "groups/units.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <numeric>

namespace coterie::groups {
namespace {

constexpr double kLargestExactInteger = 9007199254740992.0;
/// Error that arithmetic on doubles, here and before, can leave in a weight.
constexpr double kArithmeticError = 1e-10;
/// Weights that are not whole pass for rescaled counts if the least count would be at most this.
constexpr int kLargestLeastCount = 4;
/// Weights with fewer digits than this were typed, not rounded.
constexpr int kRoundedDigits = 5;

int significant_digits(double value) {
  std::array<char, 32> text{};
  const char* const first = text.data();
  const char* const end =
      std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::scientific)
          .ptr;
  return std::max(1, static_cast<int>(std::find(first, end, 'e') - first) - 1);
}

}  // namespace

Units infer_units(std::span<const double> weights) {
  if (weights.empty()) return {};
  const auto [least, most] = std::ranges::minmax(weights);
  if (most <= kLargestExactInteger &&
      std::ranges::all_of(weights, [](double weight) { return weight == std::floor(weight); })) {
    std::int64_t divisor = 0;
    for (const double weight : weights) {
      if (divisor != 1) divisor = std::gcd(divisor, static_cast<std::int64_t>(weight));
    }
    return {.unit = static_cast<double>(divisor), .whole = true, .precision = kArithmeticError};
  }
  for (int count = 1; count <= kLargestLeastCount && most < 1e7 * least; ++count) {
    const double unit = least / count;
    const auto multiple = [&](double weight) {
      return std::abs(std::remainder(weight, unit)) <= kArithmeticError * weight;
    };
    if (std::ranges::all_of(weights, multiple))
      return {.unit = unit, .whole = true, .precision = kArithmeticError};
  }

  int digits = 0;
  for (const double weight : weights) {
    if (digits < 12 && weight != std::floor(weight))
      digits = std::max(digits, significant_digits(weight));
  }
  // Half a unit in the last place, from each of the few weights that meet in one row.
  const double rounding = digits < kRoundedDigits ? 0 : 30 * std::pow(10, -digits);
  return {.unit = std::exp2(std::ilogb(least)),
          .whole = false,
          .rounded = rounding > kArithmeticError,
          .precision = std::max(rounding, kArithmeticError)};
}

}  // namespace coterie::groups
