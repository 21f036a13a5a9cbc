#pragma once

#include <cstdint>
#include <vector>

#include "core/run_control.hpp"
#include "linalg/matrix.hpp"
#include "linalg/serial_blas.hpp"

// Dense algebra through BLAS and LAPACK. Callers hold a SerialBlas, and larger products are
// cut into tiles that depend on the shapes alone, so that no sum depends on the number of threads.

namespace coterie {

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

/// Of a positive definite matrix, given its eigenpairs.
[[nodiscard]] Matrix<double> inverse(Eigenpairs<double> pairs);

/// Replaces the columns by orthonormal ones, the first j of which span the first j that were given.
template <class T>
void orthonormalise_columns(Matrix<T>& matrix);

}  // namespace coterie
