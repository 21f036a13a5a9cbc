#include <fmt/format.h>

#include <algorithm>
#include <pugixml.hpp>
#include <utility>

#include "io/counts/formats.hpp"
#include "io/counts/graph_file.hpp"

// GML is a list of keys, each with a number, a quoted string or a list in brackets.
namespace coterie::io {
namespace {

class Tokens {
 public:
  explicit Tokens(std::string_view content) : rest_(content) {}

  /// A word, a bracket, or a string with its quotes. Empty at the end.
  std::string_view next() {
    constexpr std::string_view kEnds = " \t\r\n[]";
    while (!rest_.empty() &&
           (is_line_end(rest_[0]) || rest_[0] == ' ' || rest_[0] == '\t' || rest_[0] == '#')) {
      if (is_line_end(rest_[0]) || rest_[0] == '#') {
        take_line(rest_);
        ++line_;
      } else {
        rest_.remove_prefix(1);
      }
    }
    std::size_t size = std::ranges::find_first_of(rest_, kEnds) - rest_.begin();
    if (rest_.starts_with('"')) size = std::min(rest_.find('"', 1), rest_.size() - 1) + 1;
    const std::string_view token = rest_.substr(0, std::max<std::size_t>(size, 1));
    rest_.remove_prefix(token.size());
    line_ += std::ranges::count(token, '\n');
    return token;
  }

  [[nodiscard]] std::size_t line() const { return line_; }

 private:
  std::string_view rest_;
  std::size_t line_ = 1;
};

/// GML escapes characters as XML does, as in Zo&#235;.
std::string unescape(std::string_view text) {
  if (text.find('&') == std::string_view::npos) return std::string(text);
  pugi::xml_document holder;
  if (!holder.load_string(fmt::format("<a b=\"{}\"/>", text).c_str())) return std::string(text);
  return holder.first_child().first_attribute().value();
}

class GmlReader {
 public:
  GmlReader(const Text& text, const ReadCountsOptions& options)
      : text_(text), tokens_(text.content), graph_(text, options) {}

  CountsFile read() && {
    bool found = false;
    for (auto key = tokens_.next(); !key.empty(); key = tokens_.next()) {
      if (next_token() != "[") continue;
      if (key != "graph") {
        skip_list();
      } else if (std::exchange(found, true)) {
        text_.fail(tokens_.line(), "a second graph begins. Keep one graph in a file");
      } else {
        read_graph();
      }
    }
    if (!found) text_.fail("there is no \"graph [\" in this GML");
    graph_.require_declared_nodes();
    return std::move(graph_).finish();
  }

 private:
  using Field = std::pair<std::string_view, std::string_view>;

  std::string_view next_token() {
    const std::string_view token = tokens_.next();
    if (token.empty()) text_.fail(tokens_.line(), "the GML ends inside a list or a string");
    return token;
  }

  void skip_list() {
    for (std::size_t depth = 1; depth > 0;) {
      const std::string_view token = next_token();
      if (token == "[") ++depth;
      if (token == "]") --depth;
    }
  }

  /// The next key and value of a list, or nothing at its end. A nested list's value is "[".
  std::optional<Field> next_field() {
    const std::string_view key = next_token();
    if (key == "]") return std::nullopt;
    const std::string_view value = next_token();
    if (key == "[" || key.starts_with('"') || is_digit(key[0]) || value == "]") {
      text_.fail(tokens_.line(),
                 fmt::format("a key and its value are expected at {}", excerpt(key)));
    }
    return Field(key, value);
  }

  void read_record() {
    record_.clear();
    while (auto field = next_field()) {
      std::string_view& value = field->second;
      if (value == "[") {
        skip_list();
        continue;
      }
      if (value.starts_with('"')) value = value.substr(1, value.size() - 2);
      record_.push_back(*field);
    }
  }

  [[nodiscard]] std::string_view value_of(std::string_view key) const {
    const auto found = std::ranges::find(record_, key, &Field::first);
    return found == record_.end() ? "" : found->second;
  }

  void read_graph() {
    while (const auto field = next_field()) {
      if (field->second != "[") continue;
      const std::size_t line = tokens_.line();
      read_record();
      if (field->first == "node") {
        graph_.add_node(value_of("id"),
                        unescape(value_of(value_of("label").empty() ? "name" : "label")));
      } else if (field->first == "edge") {
        graph_.add_edge(value_of("source"), value_of("target"), line);
        for (const auto& [key, value] : record_) {
          if (key != "source" && key != "target") graph_.add_attribute(key, value);
        }
      }
    }
  }

  const Text& text_;
  Tokens tokens_;
  GraphFile graph_;
  std::vector<Field> record_;
};

}  // namespace

bool looks_like_gml(const Text& text) {
  constexpr int kMaxOpeningKeys = 8;  // such as Creator and Version
  Tokens tokens(text.content);
  for (int i = 0; i < kMaxOpeningKeys; ++i) {
    const std::string_view key = tokens.next();
    if (simplify_name(key).size() != key.size()) return false;
    if (tokens.next() == "[") return key == "graph";
  }
  return false;
}

CountsFile read_gml(const Text& text, const ReadCountsOptions& options) {
  return GmlReader(text, options).read();
}

}  // namespace coterie::io
