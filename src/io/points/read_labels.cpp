#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "coterie/error.hpp"
#include "coterie/io/labels.hpp"
#include "io/labels/label_index.hpp"
#include "io/points/formats.hpp"
#include "io/text/delimited.hpp"
#include "io/text/json.hpp"
#include "io/text/numbers.hpp"
#include "io/text/quoting.hpp"

namespace coterie::io {
namespace {

class LabelsBuilder {
 public:
  /// 1, 1.0 and 1.000e+00 are one label.
  void add(std::string_view label) {
    const auto number = parse_number(label);
    file.labels.push_back(
        index_.add(number ? fmt::format("{}", *number + 0.0) : std::string(label)));
  }

  LabelsFile file;

 private:
  LabelIndex index_;
};

/// Nothing if the text is not a JSON object with "labels".
std::optional<LabelsFile> read_json_labels(const Text& text) {
  simdjson::dom::parser parser;
  simdjson::dom::element root;
  simdjson::dom::array list;
  if (parse_json(parser, text).get(root) != simdjson::SUCCESS ||
      root["labels"].get(list) != simdjson::SUCCESS) {
    return std::nullopt;
  }
  check_version(text, root);
  LabelsBuilder builder;
  for (const auto label : list) builder.add(simdjson::minify(label));
  if (root["names"].get(list) == simdjson::SUCCESS) {
    for (const auto entry : list) {
      std::string_view name;
      builder.file.names.emplace_back(entry.get(name) == simdjson::SUCCESS ? name : "");
    }
  }
  if (builder.file.names.size() != builder.file.labels.size()) builder.file.names.clear();
  return std::move(builder.file);
}

LabelsFile read_npy_labels(const Source& source) {
  const PointsFile array = read_npy(source);
  if (array.columns > 1 && array.points().rows() > 1) {
    Text{.name = source.name}.fail("labels must be a vector, but this is a matrix");
  }
  LabelsBuilder builder;
  const auto add_all = [&](const auto& values) {
    for (const auto value : values) builder.add(fmt::format("{}", value));
  };
  std::visit(add_all, array.values);
  return std::move(builder.file);
}

/// The row, among the first few, whose heading names a column of labels.
const Row* find_heading(std::span<const Row> opening) {
  const auto found = std::ranges::find_if(
      opening, [](const Row& row) { return std::ranges::any_of(row.fields, heads_labels); });
  return found == opening.end() ? nullptr : &*found;
}

constexpr std::size_t kOpeningRows = 5;

LabelsFile read_text_labels(const Text& text, char delimiter) {
  DelimitedReader reader(text, delimiter);
  const std::vector<Row> rows = reader.take(text.content.size());
  const Row* heading = find_heading(std::span(rows).first(std::min(kOpeningRows, rows.size())));
  const auto data = std::span(rows).subspan(heading ? heading - rows.data() + 1 : 0);
  if (data.empty()) text.fail("there are no labels");
  std::size_t column = data[0].fields.size() - 1;
  if (heading && heading->fields.size() == data[0].fields.size()) {
    column = std::ranges::find_if(heading->fields, heads_labels) - heading->fields.begin();
  } else if (column > 1) {
    text.fail(data[0].line, "there are several columns. Head the one of labels with \"label\"");
  }
  LabelsBuilder builder;
  for (const Row& row : data) {
    if (column >= row.fields.size() || row.fields[column].empty()) {
      text.fail(row.line, "the label is missing");
    }
    if (!heading && row.fields.size() > column + 1) {
      text.fail(row.line, "this row has more fields than the first. Quote a label with spaces");
    }
    builder.add(row.fields[column]);
    if (column > 0) builder.file.names.emplace_back(unguard(row.fields[0]));
  }
  return std::move(builder.file);
}

}  // namespace

bool holds_labels(const Source& source, std::optional<char> delimiter) {
  if (is_npy(source)) return true;
  const Text text = text_of(source);
  if (looks_like_json(text)) {
    return text.content.find("\"labels\"") != std::string_view::npos && read_json_labels(text);
  }
  DelimitedReader reader(text, delimiter ? *delimiter : find_delimiter(text));
  Row row;
  if (!reader.next(row)) return false;
  const auto is_label = [](std::string_view field) { return is_number(field); };
  if (row.fields.size() == 2 && heads_labels(row.fields[1])) {
    // A pair of members called "name" and "class" would not be followed by numbers alone.
    while (reader.next(row)) {
      if (row.fields.size() != 2 || !is_label(row.fields[1])) return false;
    }
    return true;
  }
  do {
    if (row.fields.size() > 1 || !(is_label(row.fields[0]) || heads_labels(row.fields[0]))) {
      return false;
    }
  } while (reader.next(row));
  return true;
}

LabelsFile read_labels(const Source& source, std::optional<char> delimiter) {
  if (is_npy(source)) return read_npy_labels(source);
  const Text text = text_of(source);
  if (!looks_like_json(text)) {
    return read_text_labels(text, delimiter ? *delimiter : find_delimiter(text));
  }
  auto file = read_json_labels(text);
  if (!file) text.fail("this is not a JSON object with a list of \"labels\"");
  return std::move(*file);
}

std::vector<int> align_labels(const LabelsFile& file, const LabelsFile& reference) {
  std::unordered_map<std::string_view, std::size_t> rows;
  for (std::size_t i = 0; i < file.names.size(); ++i) rows[file.names[i]] = i;
  if (rows.size() != file.labels.size() || rows.size() != reference.names.size()) {
    return file.labels;
  }
  std::vector<std::size_t> order;
  std::optional<std::string_view> unmatched;
  for (const std::string& name : reference.names) {
    if (const auto entry = rows.extract(name)) {
      order.push_back(entry.mapped());
    } else {
      unmatched = name;
    }
  }
  if (unmatched && std::ranges::is_sorted(order)) return file.labels;  // such as rows from 0 and 1
  if (unmatched) {
    throw InputError(
        fmt::format("the files list their points in different orders, and {} is not in both",
                    excerpt(*unmatched)));
  }
  std::vector<int> labels;
  labels.reserve(order.size());
  for (const std::size_t row : order) labels.push_back(file.labels[row]);
  return labels;
}

}  // namespace coterie::io
