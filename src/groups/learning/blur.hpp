#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/random.hpp"
#include "groups/inference/survey.hpp"

namespace coterie::groups {

/// Noise for a survey's traits. It keeps a network from knowing each example by them.
class Blur {
 public:
  explicit Blur(Random& random) {
    std::uint64_t bits = random.bits();
    for (float& value : noise_) {
      value = kStep * (static_cast<float>(bits % 8) - 3.5F);
      bits /= 8;
    }
  }

  void add_to(std::span<float> traits) const {
    for (std::size_t i = 0; i < noise_.size(); ++i) traits[i] += noise_[i];
  }

 private:
  static_assert(3 * Survey::kTraits <= 64, "one random number must serve all the traits");
  static constexpr float kStep = 0.05F;

  std::array<float, Survey::kTraits> noise_{};
};

}  // namespace coterie::groups
