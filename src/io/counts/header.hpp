#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "coterie/io/read_counts.hpp"
#include "io/text/delimited.hpp"

namespace coterie::io {

/// What the rows of data look like, judged by the later half of a sample, below any title.
struct Shape {
  std::size_t width = 0;      ///< The most common number of fields.
  std::vector<bool> numeric;  ///< For each column, whether most rows have a number there.

  explicit Shape(std::span<const Row> sample);
  [[nodiscard]] bool has_numbers() const { return std::ranges::count(numeric, true) > 0; }
  [[nodiscard]] bool is_numeric(std::size_t column) const {
    return column < numeric.size() && numeric[column];
  }
};

struct Header {
  std::size_t row = 0;  ///< In the sample. The rows above it are titles.
  /// No name in it is a known one, so it may yet prove to be a faulty row of data.
  bool guessed = false;
};

/// A header that names the members' columns as the options or custom do.
[[nodiscard]] std::optional<Header> find_named_header(std::span<const Row> sample,
                                                      const ReadCountsOptions& options);

/// Whether the first row, such as "drug1 drug2" or "pet owner", is as likely to be a header as a
/// pair.
[[nodiscard]] bool may_be_header(std::span<const Row> sample);

/// A header known by its looks alone, such as words above columns of numbers.
[[nodiscard]] std::optional<Header> guess_header(std::span<const Row> sample,
                                                 const ReadCountsOptions& options);

}  // namespace coterie::io
