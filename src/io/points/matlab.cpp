#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "io/matlab/mat_file.hpp"
#include "io/points/formats.hpp"

namespace coterie::io {
namespace {

/// Hopkins155 keeps tracked points as 3 × points × frames, in homogeneous coordinates.
bool holds_trajectories(const MatArray& array) {
  if (array.shape.size() != 3 || array.shape[0] != 3) return false;
  for (std::size_t i = 2; i < array.values.size(); i += 3) {
    if (array.values[i] != 1) return false;
  }
  return true;
}

PointsFile read_trajectories(const MatArray& array) {
  const std::size_t points = array.shape[1];
  const std::size_t frames = array.shape[2];
  std::vector<double> values;
  values.reserve(2 * points * frames);
  for (std::size_t point = 0; point < points; ++point) {
    for (std::size_t frame = 0; frame < frames; ++frame) {
      const auto position =
          array.values.begin() + static_cast<std::ptrdiff_t>(3 * (frame * points + point));
      values.insert(values.end(), position, position + 2);
    }
  }
  return {.values = std::move(values),
          .columns = 2 * frames,
          .notes = {fmt::format("Read as the trajectories of {} points over {} frames.", points,
                                frames)}};
}

}  // namespace

PointsFile read_matlab_points(const Source& source, const ReadPointsOptions& options) {
  const MatArray array = read_mat_array(source, options.variable, "matrix", [](auto shape) {
    return std::ranges::all_of(shape, [](std::size_t size) { return size > 1; });
  });
  if (holds_trajectories(array)) return read_trajectories(array);

  const double cells = count_cells(array.shape);
  if (cells > kMaxMatCells) {
    Text{.name = source.name}.fail("as a dense matrix it passes the limit of 2³⁰ numbers");
  }
  std::vector<double> values(static_cast<std::size_t>(cells));
  const std::size_t rows = options.transpose ? array.shape.back() : array.shape.front();
  const std::size_t columns = values.size() / rows;
  for (std::size_t i = 0; i < array.values.size(); ++i) {
    // MATLAB stores by columns, which is already the order wanted when each column is a point.
    const std::size_t at = array.position(i);
    values[options.transpose ? at : at % rows * columns + at / rows] = array.values[i];
  }
  // Half the field keeps its points in columns, so the reading is always stated.
  return {.values = std::move(values),
          .columns = columns,
          .notes = {fmt::format(
              "Read {} as {} points of {} numbers{}.", excerpt(array.name), rows, columns,
              options.transpose ? "" : "; --transpose takes its columns as the points")}};
}

}  // namespace coterie::io
