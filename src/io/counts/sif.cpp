#include <algorithm>

#include "io/counts/counts_builder.hpp"
#include "io/counts/formats.hpp"
#include "io/text/delimited.hpp"

namespace coterie::io {

// A line is a source, a kind of interaction and any number of targets, or else a lone node.
CountsFile read_sif(const Text& text, const ReadCountsOptions& options) {
  // Cytoscape's rule: one tab anywhere means that names may hold spaces.
  const bool tabs = text.content.find('\t') != std::string_view::npos;
  DelimitedReader reader(text, options.delimiter.value_or(tabs ? '\t' : kSpaces));
  CountsBuilder builder(text, options);
  for (Row row; reader.next(row);) {
    if (row.fields.size() == 2 || std::ranges::count(row.fields, "") > 0) {
      text.fail(row.line, "SIF needs a source, a kind of interaction and a target");
    }
    const Member source = builder.labels().add(row.fields[0]);
    for (std::size_t i = 2; i < row.fields.size(); ++i) {
      builder.add_pair(source, builder.labels().add(row.fields[i]), std::nullopt, row.line);
    }
  }
  return std::move(builder).finish();
}

}  // namespace coterie::io
