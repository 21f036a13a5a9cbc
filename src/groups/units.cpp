#include "groups/units.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>

#include <numeric>
#include <set>
#include <string_view>
#include <utility>

namespace coterie::groups {
namespace {

constexpr double kLargestExactInteger = 9007199254740992.0;
/// Error that a few steps of arithmetic can leave, such as reading a weight and rescaling it.
constexpr double kScalingError = 1e-15;
/// A step cannot be told from chance if the least weight, or the greatest, has more than this many.
constexpr double kMostStepsInLeast = 1e7;
constexpr double kMostSteps = 1e13;
/// Weights are counts, whatever their digits, if the least has fewer steps than this.
constexpr double kFewestRoundedSteps = 1000;
/// Weights with fewer digits than the first were typed, and with more than the second computed.
/// Those between were rounded.
constexpr int kFewestRoundedDigits = 5;
constexpr int kMostRoundedDigits = 11;
constexpr int kSinglePrecisionDigits = 7;
/// Whole numbers with a common factor of this or more may be rounded fractions that were scaled up.
constexpr double kLeastScalingUp = 100;

using Digits = std::array<char, 32>;

/// As d.ddde±xx, without the last digits, which rescaling disturbs.
std::string_view write_scientific(double value, Digits& text) {
  constexpr int kDecimals = 13;
  const auto written = std::to_chars(text.data(), text.data() + text.size(), value,
                                     std::chars_format::scientific, kDecimals);
  return {text.data(), written.ptr};
}

/// The least k up to `most` that makes k·x whole, or 0. It is the denominator of a convergent of
/// x's continued fraction. Chance alone brings k·x within 1/k of a whole number, so it must be far
/// nearer.
double denominator(double x, double most) {
  double rest = x - std::floor(x);
  for (double k = 1, before = 0; k <= most;) {
    const double product = k * x;
    const double error = std::clamp(1e-3 / (k * product), kScalingError, kArithmeticError);
    if (std::abs(product - std::rint(product)) <= error * product) return k;
    const double term = std::floor(1 / rest);
    rest = (1 / rest) - term;
    before = std::exchange(k, (term * k) + before);
  }
  return 0;
}

/// The greatest common divisor of the weights if they are all whole, or else 0.
double whole_step(std::span<const double> weights) {
  std::int64_t divisor = 0;
  for (const double weight : weights) {
    if (weight > kLargestExactInteger) return 0;
    const auto whole = static_cast<std::int64_t>(weight);
    if (static_cast<double>(whole) != weight) return 0;
    if (divisor != 1) divisor = std::gcd(divisor, whole);
  }
  return static_cast<double>(divisor);
}

/// Likewise for any weights, up to the error of arithmetic.
double common_step(std::span<const double> weights, double least) {
  const double most = std::min(kMostStepsInLeast, kMostSteps * least / std::ranges::max(weights));
  double steps = 1;
  for (const double weight : weights) {
    steps *= denominator(weight / least * steps, most / steps);
    if (steps == 0) return 0;
  }
  return least / steps;
}

/// The most significant digits in any weight that is not whole.
int digits_of(std::span<const double> weights) {
  int digits = 0;
  for (const double weight : weights) {
    if (weight == std::floor(weight)) continue;
    Digits buffer{};
    const std::string_view text = write_scientific(weight, buffer);
    digits = std::max(digits, static_cast<int>(text.find_last_not_of('0', text.find('e') - 1)));
    if (digits > kMostRoundedDigits) break;
  }
  const auto is_single = [](double weight) { return static_cast<float>(weight) == weight; };
  return std::ranges::all_of(weights, is_single) ? std::min(digits, kSinglePrecisionDigits)
                                                 : digits;
}

/// The most significant digits in any weight, as a number of steps.
int digits_of(std::span<const double> weights, double step) {
  std::int64_t longest = 1;
  for (const double weight : weights) {
    std::int64_t steps = std::llrint(weight / step);
    while (steps > longest && steps % 10 == 0) steps /= 10;
    longest = std::max(longest, steps);
  }
  return 1 + static_cast<int>(std::log10(longest));
}

/// The place of the last digit. Only the lightest weights reach it, so by chance the common step
/// may be a few times that.
double last_place(std::span<const double> weights, double step) {
  return step / std::ranges::min({1, 2, 4, 5, 25}, {},
                                 [&](int times) { return digits_of(weights, step / times); });
}

/// Whether so many weights differ that a common step is no accident.
bool are_varied(std::span<const double> weights) {
  constexpr std::size_t kEnough = 6;
  std::set<double> distinct;
  return std::ranges::any_of(weights, [&](double weight) {
    return distinct.insert(weight).second && distinct.size() == kEnough;
  });
}

}  // namespace

Units::Units(std::span<const double> weights) {
  if (weights.empty()) return;
  const double least = std::ranges::min(weights);
  step_ = whole_step(weights);
  if (step_ == 0) step_ = common_step(weights, least);
  const double steps = step_ > 0 ? std::rint(least / step_) : 0;
  const int digits = step_ > 0 && steps < kFewestRoundedSteps ? 0 : judge_digits(weights);
  whole_ = step_ > 0 && digits < kFewestRoundedDigits;
  if (whole_) {
    unit_ = step_;
    return;
  }
  // A power of two brings the least count near 1, and changes no digit.
  unit_ = step_ > 0 ? std::ldexp(step_, std::ilogb(steps)) : std::exp2(std::ilogb(least));
  // Half a unit in the last place, from each of the few weights that meet in one row.
  if (digits >= kFewestRoundedDigits) precision_ = std::max(precision_, 30 * std::pow(10, -digits));
}

int Units::judge_digits(std::span<const double> weights) {
  const int written = digits_of(weights);
  if (step_ == 0) return written;
  const double place = last_place(weights, step_);
  const int unscaled = digits_of(weights, place);
  if (unscaled < kFewestRoundedDigits) return unscaled;
  const bool as_written = written >= kFewestRoundedDigits && written <= unscaled;
  const bool plain_counts = written == 0 && step_ < kLeastScalingUp;
  if (as_written || plain_counts || !are_varied(weights)) return written;
  base_ = place;
  return unscaled;
}

bool Units::rounded() const { return precision_ > kArithmeticError; }

double Units::count(double weight) const {
  return step_ > 0 ? std::rint(weight / step_) * (step_ / unit_) : weight / unit_;
}

double Units::weight(double count) const {
  const double weight = count * unit_;
  if (step_ == std::floor(step_)) return weight;
  // Three steps of 0.1 are 0.3, not 0.30000000000000004.
  Digits buffer{};
  const std::string_view text = write_scientific(weight, buffer);
  double tidy = 0;
  std::from_chars(text.data(), text.data() + text.size(), tidy);
  return std::abs(tidy - weight) <= kScalingError * std::abs(weight) ? tidy : weight;
}

double Units::decade(double count) const {
  const double one = base_ / unit_;
  return one * std::pow(10, std::floor(std::log10(count / one) + kArithmeticError));
}

}  // namespace coterie::groups
