#pragma once

#include <cstddef>
#include <span>
#include <variant>

namespace coterie {

/// A view of points that the caller owns: row-major, one point a row, in either precision.
struct Points {
  std::variant<std::span<const float>, std::span<const double>> values;
  std::size_t columns = 0;

  [[nodiscard]] std::size_t size() const {
    return std::visit([](auto span) { return span.size(); }, values);
  }
  [[nodiscard]] std::size_t rows() const { return columns == 0 ? 0 : size() / columns; }
};

}  // namespace coterie
