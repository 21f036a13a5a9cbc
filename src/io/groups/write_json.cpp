#include <fmt/format.h>

#include "coterie/io/format.hpp"
#include "io/groups/json.hpp"
#include "io/groups/writing.hpp"
#include "io/text/quoting.hpp"

namespace coterie::io {
namespace {

std::string format_evidence(const GroupsResult& result) {
  return fmt::format(R"(
  "format": "coterie-groups",
  "version": {},
  "status": "{}",
  "objective": {},
  "relaxation": {},
  "lower_bound": {},
  "gap": {},
  "noise": {})",
                     kResultVersion, to_string(result.status), json_number(result.objective),
                     json_number(result.relaxation), json_number(result.lower_bound),
                     json_number(result.gap()), json_number(result.noise));
}

}  // namespace

std::string format_json(const GroupsResult& result, Labels labels) {
  std::string out = "{" + format_evidence(result);
  append_groups(out, "groups", result.groups, labels);
  append_groups(out, "unexplained", result.unexplained, labels);
  out += "\n}\n";
  return out;
}

std::string format_hif(const GroupsResult& result, Labels labels) {
  std::string out =
      "{\n  \"network-type\": \"undirected\",\n  \"metadata\": {" + format_evidence(result);
  append_groups(out, "unexplained", result.unexplained, labels);
  const auto begin_edge = [&](std::size_t edge) {
    begin_item(out);
    out += "{\"edge\": ";
    append_number(out, static_cast<double>(edge));
  };
  out += "\n  },\n  \"edges\": [";
  for (std::size_t edge = 0; edge < result.groups.size(); ++edge) {
    begin_edge(edge);
    // HyperNetX reads the weight beside the attributes, and XGI among them.
    out += ", \"weight\": ";
    append_number(out, result.groups[edge].weight);
    out += ", \"attrs\": {";
    append_weights(out, result.groups[edge]);
    out += "}}";
  }
  end_array(out);
  out += ",\n  \"incidences\": [";
  for (std::size_t edge = 0; edge < result.groups.size(); ++edge) {
    for (const Member member : result.groups[edge].members) {
      begin_edge(edge);
      out += ", \"node\": ";
      append_json_string(out, labels[member]);
      out += '}';
    }
  }
  end_array(out);
  out += "\n}\n";
  return out;
}

}  // namespace coterie::io
