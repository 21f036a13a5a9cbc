#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "coterie/counts.hpp"
#include "coterie/io/file.hpp"

namespace coterie::io {

enum class CountsFormat : std::uint8_t {
  edges,   ///< Delimited rows of members and a weight.
  matrix,  ///< A delimited square matrix.
  mtx,     ///< Matrix Market.
  mat,     ///< MATLAB.
  gml,
  graphml,
  pajek,
  sif,
  hif,      ///< A hypergraph, read as the counts that its edges give.
  preflib,  ///< Rankings, read as counts of each voter's top `order`.
};

/// What to do with a subset that has several rows.
enum class Merge : std::uint8_t {
  refuse,  ///< An error, unless there are no weights or every pair has an equal mirror image.
  sum,     ///< Rows without a weight count 1 each.
  max,
  mean,
};

/// Whatever is left empty here is taken from the file.
struct ReadCountsOptions {
  int order = 2;                     ///< Members in a row.
  std::vector<std::string> columns;  ///< The members' columns, by name or by number from 1.
  std::string weight;                ///< The weight's column or attribute; "none" ignores weights.
  Merge merge = Merge::refuse;
  std::optional<char> delimiter;  ///< ' ' stands for any run of spaces and tabs.
  std::optional<char> decimal;    ///< '.' or ','.
  std::optional<bool> header;     ///< Whether the first row names the columns.

  std::optional<CountsFormat> format;
  std::string variable;  ///< Which matrix of a MATLAB file.
};

struct CountsFile {
  /// Labels in natural order and rows ascending, so that the file's own order has no effect.
  Counts counts;
  std::vector<std::string> notes;  ///< What was assumed or left out, a sentence each.
};

/// Reads counts in any format of docs/files.md. Throws InputError, naming the line and the cause.
[[nodiscard]] CountsFile read_counts(const Source& source, const ReadCountsOptions& options = {});

}  // namespace coterie::io
