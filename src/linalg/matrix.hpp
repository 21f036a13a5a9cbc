#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace coterie {

/// A window on row-major values that someone else owns.
template <class T>
struct View {
  T* data = nullptr;
  std::size_t rows = 0;
  std::size_t columns = 0;
  std::size_t stride = 0;

  [[nodiscard]] std::span<T> row(std::size_t index) const {
    return {data + (index * stride), columns};
  }
  [[nodiscard]] View slice(std::size_t first, std::size_t count) const {
    return {data + (first * stride), count, columns, stride};
  }
  operator View<const T>() const { return {data, rows, columns, stride}; }
};

/// A dense row-major matrix, born as zeros.
template <class T>
class Matrix {
 public:
  Matrix() = default;
  Matrix(std::size_t rows, std::size_t columns)
      : rows_(rows), columns_(columns), values_(rows * columns) {}

  [[nodiscard]] std::size_t rows() const { return rows_; }
  [[nodiscard]] std::size_t columns() const { return columns_; }
  [[nodiscard]] std::span<T> values() { return values_; }
  [[nodiscard]] std::span<const T> values() const { return values_; }
  [[nodiscard]] View<T> view() { return {values_.data(), rows_, columns_, columns_}; }
  [[nodiscard]] View<const T> view() const { return {values_.data(), rows_, columns_, columns_}; }
  [[nodiscard]] std::span<T> row(std::size_t index) { return view().row(index); }
  [[nodiscard]] std::span<const T> row(std::size_t index) const { return view().row(index); }
  T& operator()(std::size_t row, std::size_t column) { return values_[(row * columns_) + column]; }
  const T& operator()(std::size_t row, std::size_t column) const {
    return values_[(row * columns_) + column];
  }

  /// Takes a new shape in the same storage, keeping the values in their order.
  void reshape(std::size_t rows, std::size_t columns) {
    rows_ = rows;
    columns_ = columns;
    values_.resize(rows * columns);
  }

 private:
  std::size_t rows_ = 0;
  std::size_t columns_ = 0;
  std::vector<T> values_;
};

template <class T>
[[nodiscard]] Matrix<T> transposed(View<const T> matrix) {
  Matrix<T> result(matrix.columns, matrix.rows);
  for (std::size_t i = 0; i < matrix.rows; ++i) {
    for (std::size_t j = 0; j < matrix.columns; ++j) result(j, i) = matrix.row(i)[j];
  }
  return result;
}

template <class T>
[[nodiscard]] Matrix<T> transposed(const Matrix<T>& matrix) {
  return transposed(matrix.view());
}

}  // namespace coterie
