#include <fmt/format.h>

#include <algorithm>

#include "io/counts/counts_builder.hpp"
#include "io/counts/formats.hpp"
#include "io/text/delimited.hpp"
#include "io/text/numbers.hpp"

namespace coterie::io {
namespace {

struct Banner {
  bool dense = false;
  bool pattern = false;
  bool symmetric = false;
};

Banner read_banner(const Text& text) {
  std::string_view rest = trim(text.content);
  const std::string line = to_lower(take_line(rest));
  const auto has = [&](const char* word) { return line.find(word) != std::string::npos; };
  if (!(has("coordinate") || has("array")) || has("complex") || has("skew") || has("vector")) {
    text.fail(1,
              "a Matrix Market matrix must be real, integer or pattern, and general or symmetric");
  }
  return {.dense = has("array"), .pattern = has("pattern"), .symmetric = has("symmetric")};
}

void check_width(const Text& text, const Row& row, std::size_t width) {
  if (row.fields.size() == width) return;
  text.fail(row.line,
            fmt::format("there are {} numbers, where {} are expected", row.fields.size(), width));
}

}  // namespace

CountsFile read_matrix_market(const Text& text, const ReadCountsOptions& options) {
  const Banner banner = read_banner(text);
  DelimitedReader reader(text, kSpaces);
  Row row;
  const auto next_row = [&] {
    while (reader.next(row)) {
      if (!row.marked) return true;
    }
    return false;
  };
  const auto index = [&](std::size_t field, std::size_t least, std::size_t most) {
    return read_index(text, row.line, row.fields[field], least, most);
  };
  if (!next_row()) text.fail("the line that gives the matrix's size is missing");
  check_width(text, row, banner.dense ? 2 : 3);
  const std::size_t size = index(0, 0, kMaxInputBytes);
  if (index(1, 0, kMaxInputBytes) != size) text.fail(row.line, "a matrix of counts must be square");
  const std::size_t cells = banner.symmetric ? size * (size + 1) / 2 : size * size;
  const std::size_t entries = banner.dense ? cells : index(2, 0, kMaxInputBytes);

  CountsBuilder builder(text, options);
  std::size_t count = 0;
  for (std::size_t i = 0, k = 1; next_row(); ++count) {
    if (count == entries) {
      text.fail(row.line, fmt::format("only {} entries were announced", entries));
    }
    check_width(text, row, banner.dense ? 1 : banner.pattern ? 2 : 3);
    if (!banner.dense) {
      i = index(0, 1, size);
      k = index(1, 1, size);
    } else if (++i > size) {  // down the columns, and from the diagonal if symmetric
      ++k;
      i = banner.symmetric ? k : 1;
    }
    const auto weight = banner.pattern
                            ? std::nullopt
                            : std::optional(read_number(text, row.line, row.fields.back()));
    if (weight != 0) builder.add_entry(i, k, weight, row.line);
  }
  if (count < entries) {
    text.fail(fmt::format("the file ends after {} of {} entries", count, entries));
  }
  return std::move(builder).finish();
}

}  // namespace coterie::io
