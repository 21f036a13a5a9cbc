#include <fmt/format.h>

#include <cstdint>

#include "io/counts/formats.hpp"
#include "io/counts/graph_file.hpp"
#include "io/text/delimited.hpp"
#include "io/text/numbers.hpp"

namespace coterie::io {
namespace {

class PajekReader {
 public:
  PajekReader(const Text& text, const ReadCountsOptions& options)
      : text_(text), reader_(text, kSpaces), graph_(text, options) {}

  CountsFile read() && {
    graph_.set_default("weight", "1");
    while (reader_.next(row_)) {
      if (row_.marked) continue;
      if (row_.fields[0].starts_with('*')) {
        begin_section();
      } else {
        read_row();
      }
    }
    end_section();
    return std::move(graph_).finish();
  }

 private:
  enum class Section : std::uint8_t { none, vertices, edges, lists, matrix, ignored };

  [[nodiscard]] std::string vertex(std::size_t field) const {
    if (field >= row_.fields.size()) text_.fail(row_.line, "an edge needs two vertices");
    return std::to_string(read_index(text_, row_.line, row_.fields[field], 1, size_));
  }

  void end_section() const {
    if (section_ == Section::matrix && cells_ != size_ * size_) {
      text_.fail(fmt::format("*Matrix has {} cells, but there are {} vertices", cells_, size_));
    }
  }

  void begin_section() {
    end_section();
    const std::string name = to_lower(row_.fields[0]);
    if (name == "*vertices") {
      // In a project file, partitions and vectors have a *Vertices line of their own.
      if (section_ == Section::ignored) return;
      if (size_ > 0) text_.fail(row_.line, "a second network begins. Keep one network in a file");
      size_ = read_index(text_, row_.line, row_.fields.size() > 1 ? row_.fields[1] : "", 1,
                         kMaxInputBytes);
      section_ = Section::vertices;
    } else if (name == "*edges" || name == "*arcs") {
      section_ = Section::edges;
    } else if (name == "*edgeslist" || name == "*arcslist") {
      section_ = Section::lists;
    } else if (name == "*matrix") {
      section_ = Section::matrix;
      cells_ = 0;
    } else if (name == "*network") {
      section_ = Section::none;
    } else if (name == "*partition" || name == "*vector" || name == "*permutation" ||
               name == "*cluster") {
      section_ = Section::ignored;
    } else {
      text_.fail(row_.line, fmt::format("Pajek's section {} is not read", excerpt(row_.fields[0])));
    }
  }

  void read_row() {
    const auto& fields = row_.fields;
    if (section_ == Section::ignored) return;
    if (size_ == 0 || section_ == Section::none) text_.fail(row_.line, "*Vertices must come first");
    if (section_ == Section::vertices) {
      graph_.add_node(vertex(0), fields.size() > 1 ? std::string(fields[1]) : "");
    } else if (section_ == Section::edges) {
      graph_.add_edge(vertex(0), vertex(1), row_.line);
      // Drawing attributes, such as "c Red", may follow the vertices at once.
      if (fields.size() == 3 || (fields.size() > 3 && is_number(fields[2]))) {
        graph_.add_attribute("weight", fields[2]);
      }
    } else if (section_ == Section::lists) {
      for (std::size_t i = 1; i < fields.size(); ++i) {
        graph_.add_edge(vertex(0), vertex(i), row_.line);
      }
    } else {
      for (const std::string_view cell : fields) read_cell(cell);
    }
  }

  void read_cell(std::string_view cell) {
    const std::size_t at = cells_++;
    if (read_number(text_, row_.line, cell) == 0) return;
    graph_.add_edge(std::to_string(at / size_ + 1), std::to_string(at % size_ + 1), row_.line);
    graph_.add_attribute("weight", cell);
  }

  const Text& text_;
  DelimitedReader reader_;
  GraphFile graph_;
  Row row_;
  Section section_ = Section::none;
  std::size_t size_ = 0;
  std::size_t cells_ = 0;
};

}  // namespace

CountsFile read_pajek(const Text& text, const ReadCountsOptions& options) {
  return PajekReader(text, options).read();
}

}  // namespace coterie::io
