#include "io/text/column_names.hpp"

#include <algorithm>
#include <initializer_list>
#include <utility>

#include "io/text/text.hpp"

namespace coterie::io {
namespace {

using Words = std::initializer_list<std::string_view>;

bool is_among(std::string_view name, Words words) {
  return std::ranges::find(words, name) != words.end();
}

std::optional<std::size_t> position_of(Names names, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  return found == names.end() ? std::nullopt : std::optional<std::size_t>(found - names.begin());
}

/// The columns called stem + first, stem + (first + 1), and so on.
std::vector<std::size_t> series(Names names, const std::string& stem, char first) {
  std::vector<std::size_t> columns;
  for (char suffix = first; const auto column = position_of(names, stem + suffix); ++suffix) {
    columns.push_back(*column);
  }
  return columns;
}

}  // namespace

std::vector<std::string> simplify_names(std::span<const std::string_view> fields) {
  std::vector<std::string> names(fields.size());
  std::ranges::transform(fields, names.begin(), simplify_name);
  return names;
}

std::vector<std::size_t> find_endpoint_columns(Names names) {
  const std::initializer_list<std::pair<std::string, std::string>> ends = {
      {"source", "target"},
      {"from", "to"},
      {"src", "dst"},
      {"src", "dest"},
      {"src", "tgt"},
      {"src", "trg"},
      {"source", "destination"},
      {"origin", "destination"},
      {"sender", "receiver"},
      {"sender", "recipient"},
      {"ego", "alter"},
      {"bait", "prey"},
      {"head", "tail"},
      {"first", "second"}};
  for (const auto& [one, other] : ends) {
    for (const char* suffix : {"", "node", "id", "nodeid", "name", "label"}) {
      const auto first = position_of(names, one + suffix);
      const auto second = position_of(names, other + suffix);
      if (first && second) return {*first, *second};
    }
  }
  return {};
}

std::vector<std::size_t> find_numbered_columns(Names names) {
  const std::size_t start = std::ranges::find_if_not(names, is_index_name) - names.begin();
  for (std::size_t i = start; i < std::min(names.size(), start + 32); ++i) {
    if (names[i].size() < 2 || !(names[i].ends_with('1') || names[i].ends_with('a'))) continue;
    const std::string stem = names[i].substr(0, names[i].size() - 1);
    // R and spreadsheets number every column so, whatever it holds.
    if (is_among(stem, {"v", "x", "col", "column", "field"})) continue;
    // Further in, a series is as likely to be of scores as of members.
    if (i > start && !is_member_name(stem)) continue;
    if (auto columns = series(names, stem, names[i].back()); columns.size() > 1) return columns;
  }
  return {};
}

std::optional<std::size_t> find_weight_name(Names names) {
  for (const char* name :
       {"weight", "weights", "edgeweight", "count", "counts", "value", "freq", "frequency", "n",
        "w", "cooccurrence", "cooccurrences", "combinedscore", "score", "strength"}) {
    if (const auto column = position_of(names, name)) return column;
  }
  return std::nullopt;
}

bool is_index_name(std::string_view name) { return is_among(name, {"", "unnamed0", "index"}); }

bool is_never_weight_name(std::string_view name) {
  return is_index_name(name) ||
         is_among(name, {"id", "edgeid", "suid", "key", "label", "type", "layer", "time", "t",
                         "timestamp", "date", "year", "start", "end", "width", "color", "colour"});
}

bool is_group_name(std::string_view name) {
  if (name.ends_with("id")) name.remove_suffix(2);
  return is_among(name, {"group", "edge", "hyperedge", "set", "complex", "paper", "event", "team"});
}

bool is_member_name(std::string_view name) {
  if (name.ends_with("id")) name.remove_suffix(2);
  return is_among(name, {"node", "vertex", "member", "gene", "protein", "item", "name", "author",
                         "person", "user", "actor", "character", "word", "tag", "species"});
}

bool is_missing_value(std::string_view name) {
  return is_among(name, {"", "na", "nan", "null", "none", "nil", "missing", "unknown"});
}

}  // namespace coterie::io
