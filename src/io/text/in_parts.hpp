#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "core/map_blocks.hpp"
#include "coterie/error.hpp"
#include "coterie/threads.hpp"
#include "io/text/delimited.hpp"

namespace coterie::io {

/// Reads the rows that `reader` has left, a part on each thread. `read(reader of a part)` returns
/// something that can `append` the next part's, and `finish` turns the whole into the result.
///
/// A part knows neither its lines' numbers nor what came before it, and may even end inside quotes.
/// So after any InputError the rows are read again as one part, and that alone decides.
template <class Read, class Finish>
auto read_in_parts(const DelimitedReader& reader, const Read& read, const Finish& finish) {
  const auto read_all = [&](std::vector<DelimitedReader> parts) {
    auto results = map_blocks(parts.size(), 1, [&](std::size_t i, std::size_t) {
      DelimitedReader own = parts[i];  // neighbours in the vector would share a cache line
      return read(own);
    });
    for (std::size_t i = 1; i < results.size(); ++i) results[0].append(std::move(results[i]));
    return finish(std::move(results[0]));
  };
  try {
    if (auto parts = reader.split(thread_count()); parts.size() > 1) return read_all(parts);
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch)
  }
  return read_all({reader});
}

}  // namespace coterie::io
