#include <fmt/format.h>

#include <map>
#include <new>
#include <pugixml.hpp>

#include "io/counts/formats.hpp"
#include "io/counts/graph_file.hpp"

namespace coterie::io {
namespace {

/// What each key stands for: "d0" may be "weight".
using KeyNames = std::map<std::string_view, std::string_view>;

std::string_view attribute(pugi::xml_node element, const char* name) {
  return element.attribute(name).value();
}

std::string_view name_of(pugi::xml_node data, const KeyNames& keys) {
  const auto found = keys.find(attribute(data, "key"));
  return found == keys.end() ? attribute(data, "key") : found->second;
}

/// Gephi calls it label, igraph and Cytoscape call it name, and yEd draws it on a shape.
std::string label_of(pugi::xml_node node, const KeyNames& keys) {
  std::string_view name;
  for (const pugi::xml_node data : node.children("data")) {
    const std::string key = to_lower(name_of(data, keys));
    if (key == "label" && !data.text().empty()) return data.text().get();
    if (key == "name") name = data.text().get();
    if (name.empty()) name = trim(data.first_child().child_value("y:NodeLabel"));
  }
  return std::string(name);
}

pugi::xml_node find_graph(const Text& text, const pugi::xml_document& document) {
  const pugi::xml_node graph = document.child("graphml").child("graph");
  if (!graph) text.fail("this XML is not GraphML. Export the network as GraphML, GML or CSV");
  // pugixml takes several roots, as in files joined end to end.
  if (graph.next_sibling("graph") || graph.parent().next_sibling("graphml")) {
    text.fail("there are several graphs. Keep one graph in a file");
  }
  if (graph.child("hyperedge")) text.fail("GraphML's hyperedges are not read. Save them as HIF");
  return graph;
}

}  // namespace

CountsFile read_graphml(const Text& text, const ReadCountsOptions& options) {
  pugi::xml_document document;
  const auto parsed = document.load_buffer(text.content.data(), text.content.size(),
                                           pugi::parse_default, pugi::encoding_utf8);
  if (parsed.status == pugi::status_out_of_memory) throw std::bad_alloc();
  if (!parsed) {
    text.fail(text.line_at(parsed.offset),
              fmt::format("this is not valid XML. {}", parsed.description()));
  }
  const pugi::xml_node graph = find_graph(text, document);
  GraphFile file(text, options, "edge");
  KeyNames keys;
  for (const pugi::xml_node key : graph.parent().children("key")) {
    const std::string_view name = key.attribute("attr.name").as_string(key.attribute("id").value());
    keys[attribute(key, "id")] = name;
    if (attribute(key, "for") != "node") file.set_default(name, key.child_value("default"));
  }
  for (const pugi::xml_node node : graph.children("node")) {
    if (node.child("graph")) text.fail("a node holds a graph of its own. Flatten the graph first");
    file.add_node(attribute(node, "id"), label_of(node, keys));
  }
  std::size_t count = 0;
  for (const pugi::xml_node edge : graph.children("edge")) {
    file.add_edge(attribute(edge, "source"), attribute(edge, "target"), ++count);
    for (const pugi::xml_node data : edge.children("data")) {
      file.add_attribute(name_of(data, keys), data.text().get());
    }
  }
  return std::move(file).finish();
}

}  // namespace coterie::io
