#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstring>
#include <span>
#include <vector>

#include "core/random.hpp"
#include "linalg/vectors.hpp"

namespace coterie::groups {

[[nodiscard]] inline float sigmoid(float log_odds) { return 1 / (1 + std::exp(-log_odds)); }

/// −log sigmoid(log_odds): the surprise of an event that has these odds.
[[nodiscard]] inline float surprise(float log_odds) {
  return std::max(-log_odds, 0.0F) + std::log1p(std::exp(-std::abs(log_odds)));
}

/// A perceptron with two hidden layers of rectifiers, over parameters that it does not own.
template <std::size_t Inputs, std::size_t First, std::size_t Second, std::size_t Outputs>
class Network {
  /// A layer holds `Out` biases, and then `Out` weights for each input.
  template <std::size_t In, std::size_t Out>
  using Sizes = std::integral_constant<std::size_t, (In + 1) * Out>;
  static constexpr std::size_t kSecondAt = Sizes<Inputs, First>();
  static constexpr std::size_t kThirdAt = kSecondAt + Sizes<First, Second>();

 public:
  static constexpr std::size_t kParameters = kThirdAt + Sizes<Second, Outputs>();
  static constexpr std::array kWidths{Inputs, First, Second, Outputs};
  using Input = std::array<float, Inputs>;
  using Output = std::array<float, Outputs>;

  struct Pass {
    std::array<float, First> first;
    std::array<float, Second> second;
    Output output;
  };

  explicit Network(std::span<const float> parameters) : parameters_(parameters.data()) {}

  /// Parameters to start fitting from: random hidden layers, and outputs of zero.
  static void initialise(std::span<float> parameters, Random& random) {
    std::ranges::fill(parameters, 0);
    for (std::size_t i = 0; i < kThirdAt; ++i) {
      const auto fan_in = static_cast<float>(i < kSecondAt ? Inputs : First);
      parameters[i] = ((2 * random.uniform()) - 1) * std::sqrt(3 / fan_in);
    }
  }

  /// Parameters that give this output for every input.
  [[nodiscard]] static std::vector<float> constant(const Output& output) {
    std::vector<float> parameters(kParameters);
    std::ranges::copy(output, parameters.begin() + kThirdAt);
    return parameters;
  }

  [[nodiscard]] COTERIE_VECTORISED Pass forward(const Input& input) const {
    Pass pass;
    pass.first = rectified(apply<First>(parameters_, input));
    pass.second = rectified(apply<Second>(parameters_ + kSecondAt, pass.first));
    pass.output = apply<Outputs>(parameters_ + kThirdAt, pass.second);
    return pass;
  }

  /// Adds the gradient of a loss whose slope in each output is given.
  COTERIE_VECTORISED void backward(const Input& input, const Pass& pass, const Output& slope,
                                   std::span<float> gradient) const {
    const auto second = pull_back(parameters_ + kThirdAt, pass.second, slope);
    const auto first = pull_back(parameters_ + kSecondAt, pass.first, second);
    accumulate(gradient.data() + kThirdAt, pass.second, slope);
    accumulate(gradient.data() + kSecondAt, pass.first, second);
    accumulate(gradient.data(), input, first);
  }

 private:
  template <std::size_t Size>
  using Vector = std::array<float, Size>;

  /// sum += factor·values. Left to itself, GCC 12 vectorises this for some shapes and not others.
  template <std::size_t Size>
  static void add_times(float* sum, float factor, const float* values) {
    using Lanes [[gnu::vector_size(32)]] = float;
    constexpr std::size_t kWhole = Size - (Size % 8);
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kWhole; i += 8) {
      Lanes total;
      Lanes term;
      std::memcpy(&total, sum + i, sizeof total);
      std::memcpy(&term, values + i, sizeof term);
      total += factor * term;
      std::memcpy(sum + i, &total, sizeof total);
    }
    for (std::size_t i = kWhole; i < Size; ++i) sum[i] += factor * values[i];
  }

  template <std::size_t Out, std::size_t In>
  static Vector<Out> apply(const float* layer, const Vector<In>& input) {
    Vector<Out> sum{};
    std::copy_n(layer, Out, sum.begin());
    for (const float value : input) {
      layer += Out;
      add_times<Out>(sum.data(), value, layer);
    }
    return sum;
  }

  template <std::size_t Size>
  static Vector<Size> rectified(Vector<Size> values) {
    for (float& value : values) value = std::max(value, 0.0F);
    return values;
  }

  template <std::size_t In, std::size_t Out>
  static Vector<In> pull_back(const float* layer, const Vector<In>& input,
                              const Vector<Out>& slope) {
    Vector<In> pulled{};
    for (std::size_t in = 0; in < In; ++in) {
      layer += Out;
      pulled[in] = static_cast<float>(input[in] > 0) * dot(slope, std::span(layer, Out));
    }
    return pulled;
  }

  template <std::size_t In, std::size_t Out>
  static void accumulate(float* layer, const Vector<In>& input, const Vector<Out> slope) {
    add_times<Out>(layer, 1, slope.data());
    for (const float value : input) {
      layer += Out;
      add_times<Out>(layer, value, slope.data());
    }
  }

  const float* parameters_;
};

}  // namespace coterie::groups
