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

void append_json(std::string& out, const GroupsResult& result, Labels labels) {
  out += "{" + format_evidence(result);
  append_groups(out, "groups", result.groups, labels);
  append_groups(out, "unexplained", result.unexplained, labels);
  out += "\n}\n";
}

void append_hif(std::string& out, const GroupsResult& result, Labels labels) {
  const std::span groups = result.groups;
  out += "{\n  \"network-type\": \"undirected\",\n  \"metadata\": {" + format_evidence(result);
  append_groups(out, "unexplained", result.unexplained, labels);
  out += "\n  }";
  const auto open_edge = [](std::string& text, std::size_t edge) {
    ((text += kOpenItem) += "\"edge\": ") += std::to_string(edge);
  };
  append_array(out, "edges", groups.size(), [&](std::string& text, std::size_t edge) {
    open_edge(text, edge);
    // HyperNetX reads the weight beside the attributes, and XGI among them.
    text += ", \"weight\": ";
    append_number(text, groups[edge].weight);
    text += ", \"attrs\": {";
    append_weights(text, groups[edge]);
    (text += '}') += kCloseItem;
  });
  append_array(out, "incidences", groups.size(), [&](std::string& text, std::size_t edge) {
    prefetch_after(groups, edge, labels);
    for (const Member member : groups[edge].members) {
      open_edge(text, edge);
      text += ", \"node\": ";
      append_json_string(text, labels[member]);
      text += kCloseItem;
    }
  });
  out += "\n}\n";
}

}  // namespace coterie::io
