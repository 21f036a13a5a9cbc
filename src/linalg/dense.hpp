#pragma once

#include <cstdint>
#include <vector>

#include "core/run_control.hpp"
#include "linalg/matrix.hpp"

// Dense algebra through BLAS and LAPACK. The library is held to one thread, and larger products are
// cut into tiles that depend on the shapes alone, so that no sum depends on the number of threads.

namespace coterie {

/// Holds OpenBLAS to one thread for as long as any instance lives, then restores its setting.
/// OpenBLAS asks this of programs that call it from threads of their own.
class SerialBlas {
 public:
  SerialBlas();
  ~SerialBlas();
  SerialBlas(const SerialBlas&) = delete;
  SerialBlas& operator=(const SerialBlas&) = delete;
};

enum class Form : std::uint8_t { ab, abt, atb };  ///< AB, ABᵀ or AᵀB.

/// Writes the product into `out`, on the calling thread.
void multiply(Form form, View<const float> a, View<const float> b, View<float> out);
void multiply(Form form, View<const double> a, View<const double> b, View<double> out);

/// The product, on all threads.
template <class T>
[[nodiscard]] Matrix<T> product(Form form, const Matrix<T>& a, const Matrix<T>& b);

/// Writes ABᵀ into `out`, on the calling thread. A stop leaves it unfinished.
void inner_products(View<const float> a, View<const float> b, View<float> out,
                    const RunControl& control);

/// AAᵀ, on all threads. A stop leaves it unfinished.
[[nodiscard]] Matrix<float> gram(const Matrix<float>& a, const RunControl& control = {});

template <class T>
struct Eigenpairs {
  std::vector<T> values;  ///< Descending.
  Matrix<T> vectors;      ///< One a row.
};

template <class T>
[[nodiscard]] Eigenpairs<T> symmetric_eigenpairs(Matrix<T> matrix);

/// Replaces the columns by orthonormal ones, the first j of which span the first j that were given.
template <class T>
void orthonormalise_columns(Matrix<T>& matrix);

}  // namespace coterie
