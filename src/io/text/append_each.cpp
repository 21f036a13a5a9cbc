#include "io/text/append_each.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include "core/blocks.hpp"

namespace coterie::io {

void append_each(std::string& out, std::size_t count, const AppendItem& append, std::size_t block) {
  if (count <= block) {
    for (std::size_t i = 0; i < count; ++i) append(out, i);
    return;
  }
  // Each piece joins `out` as soon as those before it have, while the other threads write on.
  std::mutex mutex;
  std::map<std::size_t, std::string> waiting;
  std::size_t joined = 0;
  const std::size_t start = out.size();
  for_each_block(count, block, [&](std::size_t begin, std::size_t end) {
    std::string piece;
    for (std::size_t i = begin; i < end; ++i) append(piece, i);
    const std::scoped_lock lock(mutex);
    waiting.emplace(begin, std::move(piece));
    while (const auto next = waiting.extract(joined)) {
      joined = std::min(joined + block, count);
      const std::size_t size = out.size() + next.mapped().size();
      // Room for the rest at this rate, but in steps, since the first items may be the longest.
      if (size > out.capacity()) {
        out.reserve(std::min(size + ((size - start) * count / joined), 16 * size));
      }
      out += next.mapped();
    }
  });
}

}  // namespace coterie::io
