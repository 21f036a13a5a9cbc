// Feeds a family of readers with libFuzzer's input. CMakeLists.txt here says how to run it.

#include <simdjson.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <map>
#include <set>
#include <tuple>

#include "coterie/error.hpp"
#include "coterie/io/labels.hpp"
#include "coterie/io/prior_file.hpp"
#include "coterie/io/read_counts.hpp"
#include "coterie/io/read_groups.hpp"
#include "coterie/io/read_points.hpp"
#include "coterie/io/write.hpp"
#include "coterie/threads.hpp"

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

/// The same, and reading in parts must give what reading in one does.
template <class Read, class Contents>
auto unless_refused(const Read& read, const Contents& contents) {
  decltype(unless_refused(read)) whole;
  with_threads(1, [&] { whole = unless_refused(read); });
  const auto in_parts = unless_refused(read);
  require(whole ? in_parts && contents(*whole) == contents(*in_parts) : !in_parts);
  return whole;
}

void check_labels(const std::vector<std::string>& labels) {
  require(std::set(labels.begin(), labels.end()).size() == labels.size());
  for (const std::string& label : labels) require(!label.empty() && simdjson::validate_utf8(label));
}

void check_counts(const Source& source, const ReadCountsOptions& options) {
  const auto file = unless_refused([&] { return read_counts(source, options); },
                                   [](const CountsFile& read) {
                                     return std::tie(read.counts.labels, read.counts.members,
                                                     read.counts.weights, read.notes);
                                   });
  if (!file) return;
  const Counts& counts = file->counts;
  check_labels(counts.labels);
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
  const auto list =
      unless_refused([&] { return read_groups(source); },
                     [](const GroupList& read) {
                       return format_groups({.groups = read.groups}, read.labels, Format::csv);
                     });
  if (!list) return;
  check_labels(list->labels);
  for (const Format format : {Format::table, Format::csv, Format::json, Format::hif}) {
    const std::string text = format_groups({.groups = list->groups}, list->labels, format);
    const GroupList back = read_groups({.name = "result", .bytes = text});
    require(back.labels == list->labels);
    require(std::ranges::equal(back.groups, list->groups, {}, &Group::members, &Group::members));
  }
}

void check_points(const Source& source, const ReadPointsOptions& options) {
  const auto file =
      unless_refused([&] { return read_points(source, options); },
                     [](const PointsFile& read) {
                       return std::tuple(read.points().size(), read.names, read.notes);
                     });
  if (!file) return;
  const Points points = file->points();
  require(points.size() == points.rows() * points.columns);
  require(file->names.empty() || file->names.size() == points.rows());
}

void fuzz_tables(const Source& source) {
  check_counts(source, {});
  check_counts(source, {.order = 3, .merge = Merge::sum});
  check_counts(source, {.columns = {"2", "1"}, .weight = "3"});
  check_counts(source, {.format = CountsFormat::matrix});
  check_counts(source, {.format = CountsFormat::sif});
}

void fuzz_lines(const Source& source) {
  check_counts(source, {.format = CountsFormat::mtx});
  check_counts(source, {.merge = Merge::mean, .format = CountsFormat::pajek});
  check_counts(source, {.order = 3, .format = CountsFormat::preflib});
}

void fuzz_markup(const Source& source) {
  check_counts(source, {.format = CountsFormat::gml});
  check_counts(source, {.format = CountsFormat::graphml});
}

void fuzz_points(const Source& source) {
  check_points(source, {});
  check_points(source, {.transpose = true});
  unless_refused([&] { return holds_labels(source); });
  unless_refused([&] { return read_labels(source); });
}

/// The input follows a sound header of version 5, as version 7.3 is left to HDF5.
void fuzz_matlab(const Source& source) {
  using namespace std::string_literals;
  const bool little_endian = !source.bytes.starts_with('\0');  // as the first type is small
  std::string header = "MATLAB 5.0";
  header.resize(124);
  header += little_endian ? "\0\1IM"s : "\1\0MI"s;
  check_counts({.name = source.name, .bytes = header + source.bytes}, {.merge = Merge::sum});
}

void fuzz_prior(const Source& source) {
  const auto prior = unless_refused([&] { return read_prior(source); });
  if (!prior) return;
  const Prior back = read_prior({.name = "prior", .bytes = format_prior(*prior)});
  require(std::ranges::equal(back.parameters(), prior->parameters()));
}

auto chosen_family() {
  const std::map<std::string, void (*)(const Source&)> families = {
      {"tables", fuzz_tables},  {"lines", fuzz_lines},   {"markup", fuzz_markup},
      {"groups", check_groups}, {"points", fuzz_points}, {"matlab", fuzz_matlab},
      {"prior", fuzz_prior}};
  const char* const name = std::getenv("READERS");
  return families.at(name != nullptr ? name : "tables");
}

}  // namespace
}  // namespace coterie::io

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const auto fuzz = coterie::io::chosen_family();
  fuzz({.name = "input", .bytes = {data, data + size}});
  return 0;
}
