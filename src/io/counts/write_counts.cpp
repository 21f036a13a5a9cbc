#include <fmt/format.h>

#include "coterie/error.hpp"
#include "coterie/io/write.hpp"
#include "io/text/append_each.hpp"
#include "io/text/quoting.hpp"

namespace coterie::io {
namespace {

std::string csv_header(const Counts& counts) {
  std::string header = counts.order == 2 ? "source,target" : "member1";
  for (int i = 2; counts.order > 2 && i <= counts.order; ++i) header += fmt::format(",member{}", i);
  return header + (counts.weights.empty() ? "\n" : ",weight\n");
}

}  // namespace

std::string format_counts(const Counts& counts, Format format) {
  if (format != Format::table && format != Format::csv) {
    throw InputError("counts can be written as a table or as CSV");
  }
  const char delimiter = format == Format::csv ? ',' : '\t';
  std::string out = format == Format::csv ? csv_header(counts) : "";
  append_each(out, counts.rows(), [&](std::string& text, std::size_t row) {
    constexpr std::size_t kAhead = 16;
    if (row + kAhead < counts.rows()) {
      __builtin_prefetch(&counts.labels[counts.row(row + kAhead).back()]);
    }
    for (const Member member : counts.row(row)) {
      append_cell(text, counts.labels[member], delimiter);
      text += delimiter;
    }
    if (counts.weights.empty()) {
      text.pop_back();
    } else {
      append_number(text, counts.weights[row]);
    }
    text += '\n';
  });
  return out;
}

}  // namespace coterie::io
