#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "coterie/io/file.hpp"
#include "coterie/points.hpp"

namespace coterie::io {

/// Whatever is left empty here is taken from the file.
struct ReadPointsOptions {
  bool transpose = false;  ///< The file holds a point in each column.
  std::optional<char> delimiter;
  std::optional<char> decimal;
  std::optional<bool> header;  ///< Whether the first row names the columns.
  std::optional<bool> names;   ///< Whether the first column names the rows.
  std::string variable;        ///< Which matrix of a MATLAB file.
};

struct PointsFile {
  std::variant<std::vector<float>, std::vector<double>> values;  ///< Row-major.
  std::size_t columns = 0;
  std::vector<std::string> names;  ///< One a point, or none.
  std::vector<std::string> notes;  ///< What was assumed or left out, a sentence each.

  [[nodiscard]] Points points() const {
    return std::visit([&](const auto& all) { return Points{std::span(all), columns}; }, values);
  }
};

/// Reads points from delimited text, .npy or .mat. Throws InputError, naming the place.
[[nodiscard]] PointsFile read_points(const Source& source, const ReadPointsOptions& options = {});

}  // namespace coterie::io
