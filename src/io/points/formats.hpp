#pragma once

#include <algorithm>
#include <array>

#include "coterie/io/read_points.hpp"
#include "io/text/text.hpp"

namespace coterie::io {

[[nodiscard]] inline bool is_npy(const Source& source) {
  return source.bytes.starts_with("\x93NUMPY");
}

/// An array's first axis gives the rows, and the others are flattened into columns.
[[nodiscard]] PointsFile read_npy(const Source& source);

/// The points lie along the first axis or, with `options.transpose`, along the last.
[[nodiscard]] PointsFile read_matlab_points(const Source& source, const ReadPointsOptions& options);

/// With `options.transpose`, the names are those of the header; the values stay as in the file.
[[nodiscard]] PointsFile read_points_table(const Text& text, const ReadPointsOptions& options);

/// Whether a heading is one that people give to a column of labels.
[[nodiscard]] inline bool heads_labels(std::string_view heading) {
  constexpr std::array kWords = {"cluster", "clusters", "label",  "labels",
                                 "class",   "classes",  "target", "truth"};
  return std::ranges::count(kWords, simplify_name(heading)) > 0;
}

}  // namespace coterie::io
