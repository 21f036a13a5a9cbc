#pragma once

#include <simdjson.h>

#include <new>

#include "coterie/io/format.hpp"
#include "io/text/text.hpp"

namespace coterie::io {

/// The root of the text, which lives as long as `parser`, or why it is not JSON.
[[nodiscard]] inline simdjson::simdjson_result<simdjson::dom::element> parse_json(
    simdjson::dom::parser& parser, const Text& text) {
  auto root = parser.parse(text.content.data(), text.content.size());
  if (root.error() == simdjson::MEMALLOC) throw std::bad_alloc();
  return root;
}

/// Throws InputError if a result's "version" is past ours.
inline void check_version(const Text& text, simdjson::dom::element result) {
  double version = 0;
  if (result["version"].get(version) != simdjson::SUCCESS || version <= kResultVersion) return;
  text.fail("this result comes from a newer version of Coterie");
}

}  // namespace coterie::io
