#include "coterie/io/read_counts.hpp"

#include <fmt/format.h>

#include <unordered_map>
#include <utility>

#include "coterie/error.hpp"
#include "io/counts/formats.hpp"
#include "io/groups/json.hpp"
#include "io/matlab/mat_file.hpp"
#include "io/text/appearance.hpp"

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

/// The first line that is neither blank nor one of Pajek's comments.
std::string_view opening_line(std::string_view rest) {
  while (!rest.empty()) {
    const std::string_view line = trim(take_line(rest));
    if (!line.empty() && !line.starts_with('%')) return line;
  }
  return {};
}

/// Goes by content wherever a format has a signature, since standard input has no name.
CountsFormat find_format(const Text& text, const ReadCountsOptions& options) {
  using enum CountsFormat;
  const std::string head = to_lower(trim(text.content).substr(0, 4096));
  const std::string_view opening = opening_line(head);
  const std::string extension = extension_of(text.name);
  const auto opens_with = [&](auto... words) { return (opening.starts_with(words) || ...); };
  const auto is_named = [&](auto... names) { return ((extension == names) || ...); };
  if (head.starts_with("%%matrixmarket")) return mtx;
  if (head.starts_with("% bip ")) {
    text.fail("this KONECT network has two kinds of node that share their numbers");
  }
  if (opens_with("<?xml", "<graphml", "<!")) return graphml;
  if (opens_with("*vertices", "*network")) return pajek;
  if (looks_like_json(text)) return hif;
  if (looks_like_gml(text)) return gml;
  if (is_named(".soc", ".soi", ".toc", ".toi")) return preflib;
  if (head.starts_with('#') && head.find("# number alternatives:") != std::string::npos) {
    return preflib;
  }
  if (is_named(".sif")) return sif;
  return looks_like_matrix(text, options) ? matrix : edges;
}

CountsFile count_hypergraph(const Text& text, const ReadCountsOptions& options) {
  CountsFile file{.counts = project(read_json_groups(text), options.order),
                  .notes = {"The file holds groups, so these are the counts that they give."}};
  if (options.weight == "none") file.counts.weights.clear();
  return file;
}

CountsFile read_any_format(const Source& source, const ReadCountsOptions& options) {
  if (options.format == CountsFormat::mat || is_mat_file(source)) {
    return read_matlab(source, options);
  }
  const Text text = text_of(source);
  switch (options.format ? *options.format : find_format(text, options)) {
    case CountsFormat::matrix:
      return read_matrix(text, options);
    case CountsFormat::mtx:
      return read_matrix_market(text, options);
    case CountsFormat::gml:
      return read_gml(text, options);
    case CountsFormat::graphml:
      return read_graphml(text, options);
    case CountsFormat::pajek:
      return read_pajek(text, options);
    case CountsFormat::sif:
      return read_sif(text, options);
    case CountsFormat::hif:
      return count_hypergraph(text, options);
    case CountsFormat::preflib:
      return read_preflib(text, options);
    default:
      return read_edge_list(text, options);
  }
}

/// "Ann" and "ann." stay two members, as genes like "Mad" and "mad" must, but may be a slip of the
/// keyboard. Files with very many names were not typed, and are spared the search.
void note_similar_names(CountsFile& file) {
  constexpr std::size_t kMaxTypedNames = 20'000;
  if (file.counts.labels.size() > kMaxTypedNames) return;
  std::unordered_map<std::string, std::string_view> seen;
  for (const std::string& label : file.counts.labels) {
    std::string folded = fold_case(label);
    if (folded.ends_with('.')) folded.pop_back();
    const auto [other, is_new] = seen.try_emplace(std::move(folded), label);
    if (is_new) continue;
    file.notes.push_back(
        fmt::format("{} and {} are taken as two members.", excerpt(other->second), excerpt(label)));
    return;
  }
}

}  // namespace

CountsFile read_counts(const Source& source, const ReadCountsOptions& options) {
  validate(options);
  CountsFile file = read_any_format(source, options);
  note_similar_names(file);
  return file;
}

}  // namespace coterie::io
