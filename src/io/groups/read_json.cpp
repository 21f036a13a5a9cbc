#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <initializer_list>

#include "io/groups/groups_builder.hpp"
#include "io/groups/json.hpp"
#include "io/text/json.hpp"

namespace coterie::io {
namespace {

using Element = simdjson::dom::element;
using Words = std::initializer_list<std::string_view>;

std::optional<Element> find(Element object, std::string_view key) {
  Element value;
  return object[key].get(value) == simdjson::SUCCESS ? std::optional(value) : std::nullopt;
}

class JsonReader {
 public:
  explicit JsonReader(const Text& text) : text_(text) {}

  GroupList read(Element root) && {
    if (root.is_array()) {
      read_list(root);
    } else if (const auto groups = find(root, "groups")) {
      check_version(text_, root);
      read_list(*groups);
    } else {
      read_hif(root);
    }
    return std::move(builder_).finish();
  }

 private:
  [[noreturn]] void fail(Element at, std::string_view cause) const {
    const std::string json = simdjson::minify(at);
    text_.fail(
        fmt::format("{}, in {}", cause, excerpt(at.is_string() ? at.get_string().value() : json)));
  }

  [[nodiscard]] Element require(Element object, std::string_view key) const {
    const auto value = find(object, key);
    if (!value) fail(object, fmt::format("\"{}\" is missing", key));
    return *value;
  }

  [[nodiscard]] simdjson::dom::array items(Element array) const {
    if (!array.is_array()) fail(array, "an array is expected");
    return array.get_array().value();
  }

  [[nodiscard]] std::optional<double> number(Element object, std::string_view key) const {
    const auto value = find(object, key);
    if (!value) return std::nullopt;
    if (!value->is_number()) fail(object, fmt::format("\"{}\" must be a number", key));
    return value->get_double().value();
  }

  [[nodiscard]] std::string label(Element id) const {
    if (id.is_string()) return std::string(id.get_string().value());
    if (id.is_int64() || id.is_uint64()) return simdjson::minify(id);
    const double value = id.is_number() ? id.get_double().value() : 0.5;
    if (value != std::trunc(value)) fail(id, "a name must be a string or an integer");
    return fmt::format("{:.0f}", value);
  }

  Member member(Element id) {
    const std::string name = label(id);
    if (name.empty() || name.find('\0') != std::string::npos) {
      fail(id, "a name is empty or not text");
    }
    return builder_.labels().add(name);
  }

  void read_list(Element groups) {
    Group group;
    for (const Element listed : items(groups)) {
      group.weight = number(listed, "weight").value_or(1);
      group.confidence = number(listed, "confidence");
      group.members.clear();
      for (const Element id : items(listed.is_array() ? listed : require(listed, "members"))) {
        group.members.push_back(member(id));
      }
      builder_.add(group);
    }
  }

  void check_word(Element value, std::string_view key, Words allowed) const {
    if (!value.is_string() || std::ranges::count(allowed, value.get_string().value()) == 0) {
      fail(value, fmt::format("HIF has no such \"{}\"", key));
    }
  }

  /// Applies HIF's schema to one object.
  void check_fields(Element object, Words allowed) const {
    if (!object.is_object()) fail(object, "an object is expected");
    const simdjson::dom::object fields = object.get_object().value();
    for (const auto [key, value] : fields) {
      if (std::ranges::count(allowed, key) == 0) {
        fail(object, fmt::format("HIF has no field {}", excerpt(key)));
      }
      if ((key == "attrs" || key == "metadata") && !value.is_object()) {
        fail(object, fmt::format("\"{}\" must be an object", key));
      }
      if (key == "weight" && !value.is_number()) fail(object, "\"weight\" must be a number");
      if (key == "direction") check_word(value, key, {"head", "tail"});
      if (key == "network-type") check_word(value, key, {"undirected", "directed", "asc"});
    }
  }

  /// The edge 1 and the edge "1" are different edges.
  [[nodiscard]] std::string edge_key(Element record) const {
    const Element id = require(record, "edge");
    return id.is_string() ? simdjson::minify(id) : label(id);
  }

  void read_hif(Element root) {
    check_fields(root, {"network-type", "metadata", "incidences", "nodes", "edges"});
    LabelIndex edges;
    std::vector<Group> groups;
    for (const Element incidence : items(require(root, "incidences"))) {
      check_fields(incidence, {"edge", "node", "weight", "direction", "attrs"});
      const Member edge = edges.add(edge_key(incidence));
      groups.resize(edges.size());
      groups[edge].members.push_back(member(require(incidence, "node")));
    }
    if (const auto nodes = find(root, "nodes")) {
      for (const Element node : items(*nodes)) {
        check_fields(node, {"node", "weight", "attrs"});
        std::ignore = label(require(node, "node"));
      }
    }
    if (const auto records = find(root, "edges")) {
      for (const Element record : items(*records)) {
        check_fields(record, {"edge", "weight", "attrs"});
        const Member edge = edges.add(edge_key(record));
        if (edge < groups.size()) read_hif_edge(record, groups[edge]);
      }
    }
    for (const Group& group : groups) builder_.add(group);
  }

  /// XGI keeps the weight among the attributes, and HyperNetX beside them.
  void read_hif_edge(Element record, Group& group) const {
    const auto attributes = find(record, "attrs");
    auto weight = number(record, "weight");
    if (!weight && attributes) weight = number(*attributes, "weight");
    group.weight = weight.value_or(group.weight);
    if (const auto value = attributes ? find(*attributes, "confidence") : std::nullopt;
        value && value->is_number()) {
      group.confidence = value->get_double().value();
    }
  }

  const Text& text_;
  GroupsBuilder builder_;
};

}  // namespace

GroupList read_json_groups(const Text& text) {
  simdjson::dom::parser parser;
  Element root;
  const auto error = parse_json(parser, text).get(root);
  if (error != simdjson::SUCCESS) {
    text.fail(fmt::format("this is not valid JSON. {}", simdjson::error_message(error)));
  }
  return JsonReader(text).read(root);
}

}  // namespace coterie::io
