#include "linalg/dense.hpp"

#include <cblas.h>
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <stdexcept>
#include <type_traits>

#include "core/parallel.hpp"
#include "coterie/error.hpp"
#include "linalg/vectors.hpp"

// LAPACK's Fortran entry points, which OpenBLAS exports but declares in no header.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
void ssyevd_(const char*, const char*, const int*, float*, const int*, float*, float*, const int*,
             int*, const int*, int*, std::size_t, std::size_t);
void dsyevd_(const char*, const char*, const int*, double*, const int*, double*, double*,
             const int*, int*, const int*, int*, std::size_t, std::size_t);
void sgeqrf_(const int*, const int*, float*, const int*, float*, float*, const int*, int*);
void dgeqrf_(const int*, const int*, double*, const int*, double*, double*, const int*, int*);
void sorgqr_(const int*, const int*, const int*, float*, const int*, const float*, float*,
             const int*, int*);
void dorgqr_(const int*, const int*, const int*, double*, const int*, const double*, double*,
             const int*, int*);
}
// NOLINTEND(readability-identifier-naming)

namespace coterie {
namespace {

constexpr std::size_t kTile = 256;
constexpr std::size_t kMaxBands = 16;
constexpr int kLapackBlock = 64;
constexpr std::size_t kMaxEigenRows = 32'000;  // keeps the size of the workspace within an int

static_assert(std::is_same_v<blasint, int>, "the LAPACK declarations above need 32-bit indices");

template <class T, class Single, class Double>
constexpr auto by_precision(Single* for_float, Double* for_double) {
  if constexpr (std::is_same_v<T, float>) {
    return for_float;
  } else {
    return for_double;
  }
}

template <class T>
void gemm(Form form, View<const T> a, View<const T> b, View<T> out) {
  const auto size = [](std::size_t value) { return static_cast<int>(value); };
  // BLAS refuses a stride of zero, even in a matrix without columns.
  const auto stride = [](auto view) { return std::max(static_cast<int>(view.stride), 1); };
  const auto flag = [&](Form flips) { return form == flips ? CblasTrans : CblasNoTrans; };
  if (out.rows == 0 || out.columns == 0) return;
  const BlasCall call;
  by_precision<T>(cblas_sgemm, cblas_dgemm)(CblasRowMajor, flag(Form::atb), flag(Form::abt),
                                            size(out.rows), size(out.columns),
                                            size(form == Form::atb ? a.rows : a.columns), 1, a.data,
                                            stride(a), b.data, stride(b), 0, out.data, stride(out));
}

/// AᵀB for tall A and B, as a sum over bands of their rows.
template <class T>
Matrix<T> sum_over_bands(const Matrix<T>& a, const Matrix<T>& b) {
  const std::size_t band = std::max(kTile, (a.rows() / kMaxBands) + 1);
  std::vector<Matrix<T>> parts((a.rows() + band - 1) / band);
  for_each_block(a.rows(), band, [&](std::size_t first, std::size_t end) {
    Matrix<T>& part = parts[first / band] = Matrix<T>(a.columns(), b.columns());
    gemm<T>(Form::atb, a.view().slice(first, end - first), b.view().slice(first, end - first),
            part.view());
  });
  for (const auto& part : std::span(parts).subspan(1)) {
    add_scaled(parts[0].values(), T{1}, part.values());
  }
  return std::move(parts[0]);
}

/// Householder's QR of a band with no more columns than rows. Writes R, and returns Qᵀ.
template <class T>
Matrix<T> factorise(View<const T> band, View<T> triangle) {
  const int m = static_cast<int>(band.rows);
  const int n = static_cast<int>(band.columns);
  const int work_size = kLapackBlock * n;
  Matrix<T> columns = transposed(band);
  std::vector<T> reflectors(n);
  std::vector<T> work(work_size);
  int info = 0;  // reports only illegal arguments
  const BlasCall call;
  by_precision<T>(sgeqrf_, dgeqrf_)(&m, &n, columns.view().data, &m, reflectors.data(), work.data(),
                                    &work_size, &info);
  for (int i = 0; i < n; ++i) {
    for (int j = i; j < n; ++j) triangle.row(i)[j] = columns(j, i);
  }
  by_precision<T>(sorgqr_, dorgqr_)(&m, &n, &n, columns.view().data, &m, reflectors.data(),
                                    work.data(), &work_size, &info);
  return columns;
}

}  // namespace

void multiply(Form form, View<const float> a, View<const float> b, View<float> out) {
  gemm(form, a, b, out);
}

void multiply(Form form, View<const double> a, View<const double> b, View<double> out) {
  gemm(form, a, b, out);
}

template <class T>
Matrix<T> product(Form form, const Matrix<T>& a, const Matrix<T>& b) {
  if (form == Form::atb && a.columns() <= kTile && a.rows() > kTile) return sum_over_bands(a, b);
  Matrix<T> out(form == Form::atb ? a.columns() : a.rows(),
                form == Form::abt ? b.rows() : b.columns());
  for_each_block(out.rows(), kTile, [&](std::size_t first, std::size_t end) {
    const std::size_t count = end - first;
    const View<const T> part =
        form == Form::atb ? View<const T>{a.view().data + first, a.rows(), count, a.columns()}
                          : a.view().slice(first, count);
    multiply(form, part, b.view(), out.view().slice(first, count));
  });
  return out;
}

void inner_products(View<const float> a, View<const float> b, View<float> out,
                    const RunControl& control) {
  constexpr std::size_t kWork = std::size_t{1} << 30U;  // multiply-adds between looks at `control`
  const std::size_t step = std::clamp<std::size_t>(kWork / ((a.rows * a.columns) + 1), 32, 256);
  for (std::size_t first = 0; first < b.rows && !control.stopped(); first += step) {
    const std::size_t count = std::min(step, b.rows - first);
    gemm<float>(Form::abt, a, b.slice(first, count), {out.data + first, a.rows, count, out.stride});
  }
}

Matrix<float> gram(const Matrix<float>& a, const RunControl& control) {
  Matrix<float> out(a.rows(), a.rows());
  for_each_block(a.rows(), kTile, [&](std::size_t first, std::size_t end) {
    const std::size_t count = end - first;
    inner_products(a.view().slice(first, count), a.view().slice(0, end),
                   out.view().slice(first, count), control);
    for (std::size_t j = 0; j < first && !control.stopped(); ++j) {
      for (std::size_t i = first; i < end; ++i) out(j, i) = out(i, j);
    }
  });
  return out;
}

template <class T>
Eigenpairs<T> symmetric_eigenpairs(Matrix<T> matrix) {
  if (matrix.rows() == 0) return {};
  if (matrix.rows() > kMaxEigenRows) {
    throw InputError(fmt::format("a dense eigenproblem of size {} is needed; the limit is {}",
                                 matrix.rows(), kMaxEigenRows));
  }
  const int n = static_cast<int>(matrix.rows());
  const int work_size = 1 + (kLapackBlock * n) + (2 * n * n);
  const int index_size = 3 + (5 * n);
  std::vector<T> values(n);
  std::vector<T> work(work_size);
  std::vector<int> indices(index_size);
  int info = 0;
  const BlasCall call;
  by_precision<T>(ssyevd_, dsyevd_)("V", "L", &n, matrix.view().data, &n, values.data(),
                                    work.data(), &work_size, indices.data(), &index_size, &info, 1,
                                    1);
  if (info != 0) throw std::runtime_error("LAPACK's eigensolver did not converge");
  std::ranges::reverse(values);
  for (int i = 0; i < n / 2; ++i) std::ranges::swap_ranges(matrix.row(i), matrix.row(n - 1 - i));
  return {std::move(values), std::move(matrix)};
}

Matrix<double> inverse(Eigenpairs<double> pairs) {
  auto& [values, vectors] = pairs;
  for (std::size_t j = 0; j < values.size(); ++j) scale(vectors.row(j), 1 / std::sqrt(values[j]));
  return product(Form::atb, vectors, vectors);
}

// Tall-skinny QR (Demmel, Grigori, Hoemmen & Langou 2012): factorise bands of rows, and then the
// stack of their triangles.
template <class T>
void orthonormalise_columns(Matrix<T>& matrix) {
  const std::size_t n = matrix.columns();
  const std::size_t most = std::min(matrix.rows() / std::max(4 * n, kTile), kMaxBands);
  const std::size_t bands = std::max<std::size_t>(std::bit_floor(most), 1);
  const auto band = [&](std::size_t index) {
    const std::size_t first = index * matrix.rows() / bands;
    return matrix.view().slice(first, ((index + 1) * matrix.rows() / bands) - first);
  };
  Matrix<T> stack(bands * n, n);
  std::vector<Matrix<T>> factors(bands);
  for_each_index(bands, 1, [&](std::size_t index) {
    factors[index] = factorise<T>(band(index), stack.view().slice(index * n, n));
  });
  if (bands == 1) {
    matrix = transposed(factors[0]);
    return;
  }
  orthonormalise_columns(stack);
  for_each_index(bands, 1, [&](std::size_t index) {
    gemm<T>(Form::atb, factors[index].view(), stack.view().slice(index * n, n), band(index));
  });
}

template Matrix<float> product(Form, const Matrix<float>&, const Matrix<float>&);
template Matrix<double> product(Form, const Matrix<double>&, const Matrix<double>&);
template Eigenpairs<float> symmetric_eigenpairs(Matrix<float>);
template Eigenpairs<double> symmetric_eigenpairs(Matrix<double>);
template void orthonormalise_columns(Matrix<float>&);
template void orthonormalise_columns(Matrix<double>&);

}  // namespace coterie
