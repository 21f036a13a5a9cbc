#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "coterie/error.hpp"
#include "coterie/io/labels.hpp"
#include "io/text/append_each.hpp"
#include "io/text/quoting.hpp"

namespace coterie::io {
namespace {

using Names = std::span<const std::string>;

std::string format_json(const ClusterResult& result, Names names) {
  std::string out =
      fmt::format("{{\n  \"format\": \"coterie-clusters\",\n  \"version\": {}", kResultVersion);
  const auto field = [&](std::string_view key, const auto& value) {
    out += fmt::format(",\n  \"{}\": {}", key, value);
  };
  const auto list = [](const auto& values) { return fmt::format("[{}]", fmt::join(values, ", ")); };
  field("status", fmt::format("\"{}\"", to_string(result.status)));
  field("method", fmt::format("\"{}\"", result.method));
  field("clusters", result.clusters);
  if (result.estimate) {
    field("estimate", fmt::format(R"({{"clarity": {}, "runner_up": {}}})", result.estimate->clarity,
                                  result.estimate->runner_up));
  }
  field("gap", result.gap);
  field("zero_rows", result.zero_rows);
  field("unlinked", result.unlinked);
  field("copies", result.copies);
  field("landmarks", result.landmarks);
  if (result.sampling_loss) field("sampling_loss", *result.sampling_loss);
  field("labels", list(result.labels));
  if (!names.empty()) {
    std::vector<std::string> quoted(names.size());
    for (std::size_t i = 0; i < names.size(); ++i) append_json_string(quoted[i], names[i]);
    field("names", list(quoted));
  }
  field("objectives", list(result.objectives));
  field("eigenvalues", list(result.eigenvalues));
  return out + "\n}\n";
}

}  // namespace

std::string format_clusters(const ClusterResult& result, Names names, Format format) {
  if (format == Format::json) return format_json(result, names);
  if (format == Format::hif) throw InputError("clusters can be written as a table, CSV or JSON");
  if (format == Format::table && names.empty()) {
    return fmt::format("{}\n", fmt::join(result.labels, "\n"));
  }
  const char delimiter = format == Format::csv ? ',' : '\t';
  std::string out = fmt::format("{}{}cluster\n", names.empty() ? "row" : "name", delimiter);
  for (std::size_t row = 0; row < result.labels.size(); ++row) {
    append_cell(out, names.empty() ? std::to_string(row + 1) : names[row], delimiter);
    out += fmt::format("{}{}\n", delimiter, result.labels[row]);
  }
  return out;
}

std::string format_affinity(const ClusterResult& result, Names names) {
  const std::unordered_set<std::string_view> distinct(names.begin(), names.end());
  const bool named = !names.empty() && distinct.size() == names.size() && !distinct.contains("");
  std::string out = "source,target,weight\n";
  append_each(out, result.affinity.size(), [&](std::string& text, std::size_t i) {
    const Edge& edge = result.affinity[i];
    for (const std::size_t row : {edge.from, edge.to}) {
      append_cell(text, named ? names[row] : std::to_string(row + 1), ',');
      text += ',';
    }
    (text += rounded(edge.weight, std::chars_format::general, 6)) += '\n';
  });
  return out;
}

}  // namespace coterie::io
