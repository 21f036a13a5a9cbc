#include "coterie/io/read_counts.hpp"

#include <fmt/core.h>

#include <utility>

#include "coterie/error.hpp"
#include "io/counts/formats.hpp"

namespace coterie::io {
namespace {

constexpr int kMaxOrder = 64;

void validate(const ReadCountsOptions& options) {
  if (options.order < 2 || options.order > kMaxOrder) {
    throw InputError(
        fmt::format("order is {}, but must be from 2 to {}", options.order, kMaxOrder));
  }
  if (!options.columns.empty() && std::cmp_not_equal(options.columns.size(), options.order)) {
    throw InputError(fmt::format("--columns names {}, but a row has {} members",
                                 options.columns.size(), options.order));
  }
}

}  // namespace

CountsFile read_counts(const Source& source, const ReadCountsOptions& options) {
  validate(options);
  return read_edge_list(text_of(source), options);
}

}  // namespace coterie::io
