#pragma once

#include <cmath>
#include <cstddef>
#include <iterator>

// Compiles a function, and all that it calls, once for each width of vector register. The loader
// picks one, so a package runs on any processor. Arm has a single width, which is always there.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && \
    !defined(__SANITIZE_THREAD__)
#define COTERIE_VECTORISED \
  __attribute__((flatten, target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define COTERIE_VECTORISED
#endif

namespace coterie {

template <class A, class B>
[[nodiscard]] auto dot(const A& a, const B& b) {
  decltype(a[0] * b[0]) sum = 0;
  const std::size_t size = std::size(a);
#pragma omp simd reduction(+ : sum)
  for (std::size_t i = 0; i < size; ++i) sum += a[i] * b[i];
  return sum;
}

template <class A>
[[nodiscard]] auto norm(const A& a) {
  return std::sqrt(dot(a, a));
}

/// sum += factor·a
template <class Sum, class T, class A>
void add_scaled(Sum&& sum, T factor, const A& a) {
  const std::size_t size = std::size(a);
  auto* out = std::data(sum);
  const auto* in = std::data(a);
#pragma omp simd
  for (std::size_t i = 0; i < size; ++i) out[i] += factor * in[i];
}

template <class A, class T>
void scale(A&& a, T factor) {
  for (auto& value : a) value *= factor;
}

/// Scales to unit length, leaving a vector of zeros as it is.
template <class A>
void normalise(A&& a) {
  const auto length = norm(a);
  if (length > 0) scale(a, 1 / length);
}

}  // namespace coterie
