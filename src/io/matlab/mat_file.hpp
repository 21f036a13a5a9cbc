#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "coterie/io/file.hpp"

namespace coterie::io {

/// A real array from a MATLAB file, of any numeric or logical class.
struct MatArray {
  std::string name;
  std::vector<std::size_t> shape;
  bool logical = false;
  std::vector<double> values;  ///< By columns.
  /// For a sparse matrix, where each value lies, counting by columns. Empty for a dense one.
  std::vector<std::size_t> positions;

  [[nodiscard]] std::size_t position(std::size_t index) const {
    return positions.empty() ? index : positions[index];
  }
};

inline constexpr std::size_t kMatHeaderBytes = 128;
inline constexpr double kMaxMatCells = 1U << 30U;

/// As a real number, which cannot wrap around.
[[nodiscard]] inline double count_cells(std::span<const std::size_t> shape) {
  double cells = 1;
  for (const std::size_t size : shape) cells *= static_cast<double>(size);
  return cells;
}

/// From version 5 on, the header ends with a mark of the byte order.
[[nodiscard]] inline bool has_mat_header(std::string_view bytes) {
  if (bytes.size() < kMatHeaderBytes) return false;
  const std::string_view mark = bytes.substr(kMatHeaderBytes - 2, 2);
  return mark == "IM" || mark == "MI";
}

[[nodiscard]] inline bool is_mat_file(const Source& source) {
  return source.bytes.starts_with("MATLAB ") && has_mat_header(source.bytes);
}

/// Reads the array called `variable` ("Problem.A" for a struct's field) or, if that is empty, the
/// only one whose shape `fits`. `wanted` describes such an array, for messages. Throws InputError.
[[nodiscard]] MatArray read_mat_array(
    const Source& source, std::string_view variable, std::string_view wanted,
    const std::function<bool(std::span<const std::size_t>)>& fits);

}  // namespace coterie::io
