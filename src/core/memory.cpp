#include "core/memory.hpp"

#include <sys/mman.h>

#include <memory>

#include "core/parallel.hpp"

namespace coterie {

void map_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_POPULATE_WRITE
  constexpr std::size_t kHugePage = 1 << 21;
  if (std::align(kHugePage, kHugePage, memory, bytes) == nullptr) return;
  // Both calls are advice: if one is refused, the pages come with the first write as usual.
  const std::size_t pages = bytes / kHugePage;
  madvise(memory, pages * kHugePage, MADV_HUGEPAGE);
  for_each_index(pages, 1, [&](std::size_t page) {
    madvise(static_cast<char*>(memory) + (page * kHugePage), kHugePage, MADV_POPULATE_WRITE);
  });
#endif
}

}  // namespace coterie
