#include "coterie/io/read_points.hpp"

#include "io/matlab/mat_file.hpp"
#include "io/points/formats.hpp"

namespace coterie::io {
namespace {

void transpose(PointsFile& file) {
  const std::size_t rows = file.points().rows();
  const auto flip = [&](auto& values) {
    const auto before = values;
    for (std::size_t i = 0; i < rows; ++i) {
      for (std::size_t j = 0; j < file.columns; ++j) {
        values[(j * rows) + i] = before[(i * file.columns) + j];
      }
    }
  };
  std::visit(flip, file.values);
  file.columns = rows;
}

}  // namespace

PointsFile read_points(const Source& source, const ReadPointsOptions& options) {
  if (source.bytes.starts_with("PK\x03\x04")) {
    Text{.name = source.name}.fail(
        "this is a zip archive, such as .npz or .xlsx. Save the points as .npy or CSV");
  }
  if (is_mat_file(source)) return read_matlab_points(source, options);
  PointsFile file = is_npy(source) ? read_npy(source) : read_points_table(text_of(source), options);
  if (options.transpose) transpose(file);
  return file;
}

}  // namespace coterie::io
