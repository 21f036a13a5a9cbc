#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/counts/counts_builder.hpp"

namespace coterie::io {

/// Gives each identifier a member, named by its label or else by itself. Identifiers that share a
/// label stay apart, as "label (identifier)". `labels` is indexed like `ids`, and may be shorter.
[[nodiscard]] std::vector<Member> name_members(const LabelIndex& ids,
                                               std::vector<std::string> labels,
                                               CountsBuilder& builder);

/// What GML, GraphML and Pajek files hold: labelled nodes, and edges with named attributes.
class GraphFile {
 public:
  GraphFile(const Text& text, const ReadCountsOptions& options, std::string_view place = "line")
      : text_(text), options_(options), builder_(text, options, place) {}

  void add_node(std::string_view id, std::string label);
  void add_edge(std::string_view source, std::string_view target, std::size_t position);
  /// Belongs to the last edge. The text of `value` must outlive `finish`.
  void add_attribute(std::string_view name, std::string_view value);
  /// The value for edges that lack the attribute.
  void set_default(std::string_view name, std::string_view value);
  /// Throws InputError if an edge names a node that `add_node` never gave.
  void require_declared_nodes() const;

  [[nodiscard]] CountsFile finish() &&;

 private:
  struct Edge {
    Member source;
    Member target;
    std::size_t position;
  };
  struct Attribute {
    std::size_t edge;
    Member name;
    std::string_view value;
  };

  [[nodiscard]] std::optional<Member> choose_weight();

  Text text_;
  const ReadCountsOptions& options_;
  CountsBuilder builder_;
  LabelIndex ids_;
  std::vector<std::string> labels_;
  std::vector<bool> declared_;
  std::vector<Edge> edges_;
  LabelIndex attribute_names_;
  std::vector<Attribute> attributes_;
  std::vector<Attribute> defaults_;
};

}  // namespace coterie::io
