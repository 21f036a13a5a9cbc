#pragma once

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <random>
#include <utility>
#include <vector>

namespace coterie {

/// Seeded draws that are the same with every standard library, as its distributions are not.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  std::uint64_t bits() { return engine_(); }
  /// In [0, 1).
  double uniform() { return static_cast<double>(engine_() >> 11U) * 0x1p-53; }
  std::size_t below(std::size_t size) { return engine_() % size; }

  /// `count` distinct indices below `size`, in random order; all of them if there are fewer.
  std::vector<std::uint32_t> sample(std::size_t size, std::size_t count) {
    std::vector<std::uint32_t> indices(size);
    std::iota(indices.begin(), indices.end(), 0);
    count = std::min(count, size);
    for (std::size_t i = 0; i < count; ++i) std::swap(indices[i], indices[i + below(size - i)]);
    indices.resize(count);
    return indices;
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace coterie
