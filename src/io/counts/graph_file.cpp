#include "io/counts/graph_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "io/text/column_names.hpp"
#include "io/text/numbers.hpp"

namespace coterie::io {

std::vector<Member> name_members(const LabelIndex& ids, std::vector<std::string> labels,
                                 CountsBuilder& builder) {
  labels.resize(ids.size());
  LabelIndex distinct;
  std::vector<int> uses(ids.size());
  for (Member id = 0; id < ids.size(); ++id) {
    if (labels[id].empty()) labels[id] = ids[id];
    ++uses[distinct.add(labels[id])];
  }
  std::vector<Member> members;
  std::size_t renamed = 0;
  for (Member id = 0; id < ids.size(); ++id) {
    std::string& label = labels[id];
    if (uses[distinct.add(label)] > 1) {
      ++renamed;
      while (distinct.find(label) || builder.labels().find(label)) {
        label += fmt::format(" ({})", ids[id]);
      }
    }
    members.push_back(builder.labels().add(label));
  }
  if (renamed > 0) {
    builder.note(
        fmt::format("{} members share a label, and have their identifier added to it.", renamed));
  }
  return members;
}

void GraphFile::add_node(std::string_view id, std::string label) {
  if (id.empty()) text_.fail("a node has no identifier");
  const Member node = ids_.add(id);
  labels_.resize(ids_.size());
  declared_.resize(ids_.size());
  if (declared_[node] && labels_[node] != label) {
    text_.fail(fmt::format("two nodes have the identifier {}", excerpt(id)));
  }
  declared_[node] = true;
  labels_[node] = std::move(label);
}

void GraphFile::add_edge(std::string_view source, std::string_view target, std::size_t position) {
  if (source.empty() || target.empty()) {
    builder_.fail(position, "the edge needs a source and a target");
  }
  edges_.push_back({ids_.add(source), ids_.add(target), position});
}

void GraphFile::add_attribute(std::string_view name, std::string_view value) {
  attributes_.push_back({edges_.size() - 1, attribute_names_.add(name), value});
}

void GraphFile::set_default(std::string_view name, std::string_view value) {
  defaults_.push_back({0, attribute_names_.add(name), value});
}

void GraphFile::require_declared_nodes() const {
  for (const Edge& edge : edges_) {
    for (const Member node : {edge.source, edge.target}) {
      if (node < declared_.size() && declared_[node]) continue;
      builder_.fail(edge.position, fmt::format("there is no node {}", excerpt(ids_[node])));
    }
  }
}

std::optional<Member> GraphFile::choose_weight() {
  if (options_.weight == "none") return std::nullopt;
  std::vector<std::string> names(attribute_names_.size());
  for (Member i = 0; i < names.size(); ++i) names[i] = simplify_name(attribute_names_[i]);
  if (!options_.weight.empty()) {
    if (const auto given = attribute_names_.find(options_.weight)) return given;
    const auto found = std::ranges::find(names, simplify_name(options_.weight));
    if (found != names.end()) return found - names.begin();
    text_.fail(fmt::format("no edge has the attribute {}", excerpt(options_.weight)));
  }
  // A default that no edge overrides is a drawing program's habit, not a count.
  std::vector<std::string> used(names.size());
  for (const Attribute& attribute : attributes_) used[attribute.name] = names[attribute.name];
  if (const auto known = find_weight_name(used)) return *known;
  std::set<Member> numeric;
  for (const Attribute& attribute : attributes_) {
    if (!is_never_weight_name(names[attribute.name]) && parse_number(attribute.value)) {
      numeric.insert(attribute.name);
    }
  }
  if (numeric.empty()) return std::nullopt;
  const std::string first = excerpt(attribute_names_[*numeric.begin()]);
  if (numeric.size() > 1) {
    text_.fail(
        fmt::format("the weight could be {} or {}. Pick one with --weight, or use --weight none",
                    first, excerpt(attribute_names_[*numeric.rbegin()])));
  }
  builder_.note(fmt::format("The weights are attribute {}.", first));
  return *numeric.begin();
}

CountsFile GraphFile::finish() && {
  const auto weight_name = choose_weight();
  std::string_view fallback;
  for (const Attribute& attribute : defaults_) {
    if (attribute.name == weight_name) fallback = attribute.value;
  }
  std::vector<std::string_view> weights(edges_.size(), fallback);
  for (const Attribute& attribute : attributes_) {
    if (attribute.name == weight_name) weights[attribute.edge] = attribute.value;
  }
  const auto members = name_members(ids_, std::move(labels_), builder_);
  for (const Member member : members) {
    if (is_utf8_text(builder_.labels()[member])) continue;
    text_.fail("a node's name has an escape, such as &#55357;, that stands for no character");
  }
  for (std::size_t i = 0; i < edges_.size(); ++i) {
    const Edge& edge = edges_[i];
    const auto weight = parse_number(trim(weights[i]));
    if (!weight && !weights[i].empty()) {
      builder_.fail(edge.position,
                    fmt::format("the weight {} is not a number", excerpt(weights[i])));
    }
    builder_.add_pair(members[edge.source], members[edge.target], weight, edge.position);
  }
  return std::move(builder_).finish();
}

}  // namespace coterie::io
