// Feeds every text reader with libFuzzer's input. CMakeLists.txt in this folder says how to run it.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <functional>

#include "coterie/error.hpp"
#include "coterie/io/read_counts.hpp"
#include "coterie/io/read_groups.hpp"
#include "coterie/io/write.hpp"

namespace coterie::io {
namespace {

void require(bool holds) {
  if (!holds) std::abort();
}

template <class Read>
auto unless_refused(const Read& read) -> std::optional<decltype(read())> {
  try {
    return read();
  } catch (const InputError&) {
    return std::nullopt;
  }
}

void check_counts(const Source& source, const ReadCountsOptions& options) {
  const auto file = unless_refused([&] { return read_counts(source, options); });
  if (!file) return;
  const Counts& counts = file->counts;
  require(counts.weights.empty() || counts.weights.size() == counts.rows());
  for (const double weight : counts.weights) require(std::isfinite(weight) && weight > 0);
  for (std::size_t i = 0; i < counts.rows(); ++i) {
    const auto row = counts.row(i);
    require(std::ranges::adjacent_find(row, std::greater_equal()) == row.end());
    require(row.back() < counts.labels.size());
    require(i == 0 || std::ranges::lexicographical_compare(counts.row(i - 1), row));
  }
}

/// Whatever is read can be written, and read back the same.
void check_groups(const Source& source) {
  const auto list = unless_refused([&] { return read_groups(source); });
  if (!list) return;
  for (const Format format : {Format::table, Format::csv, Format::json, Format::hif}) {
    const std::string text = format_groups({.groups = list->groups}, list->labels, format);
    const GroupList back = read_groups({.name = "result", .bytes = text});
    require(back.labels == list->labels);
    require(std::ranges::equal(back.groups, list->groups, {}, &Group::members, &Group::members));
  }
}

}  // namespace
}  // namespace coterie::io

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace coterie::io;
  const Source source{.name = "input", .bytes = {data, data + size}};
  check_counts(source, {});
  check_counts(source, {.order = 3, .merge = Merge::sum});
  check_counts(source, {.columns = {"2", "1"}, .weight = "3"});
  check_counts(source, {.format = CountsFormat::matrix});
  check_counts(source, {.format = CountsFormat::sif});
  check_groups(source);
  return 0;
}
