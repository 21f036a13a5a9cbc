#include "io/counts/counts_builder.hpp"
#include "io/counts/formats.hpp"
#include "io/matlab/mat_file.hpp"

namespace coterie::io {

CountsFile read_matlab(const Source& source, const ReadCountsOptions& options) {
  const MatArray array = read_mat_array(source, options.variable, "square matrix", [](auto shape) {
    return shape.size() == 2 && shape[0] == shape[1] && shape[0] > 1;
  });
  CountsBuilder builder({.name = source.name, .content = {}}, options, "row");
  for (std::size_t i = 0; i < array.values.size(); ++i) {
    if (array.values[i] == 0) continue;
    const std::size_t row = array.position(i) % array.shape[0] + 1;
    const std::size_t column = array.position(i) / array.shape[0] + 1;
    builder.add_entry(row, column, array.logical ? std::nullopt : std::optional(array.values[i]),
                      row);
  }
  return std::move(builder).finish();
}

}  // namespace coterie::io
