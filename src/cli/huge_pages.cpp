// Page faults take a fifth of the time to read a large file, much of it on one thread. Linux
// often gives huge pages only on request, so the program asks for them for every large array.

#include <sys/mman.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <new>

#if defined(MADV_HUGEPAGE) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
void* operator new(std::size_t size) {
  constexpr std::size_t kHugePage = std::size_t{1} << 21U;
  auto* const memory = static_cast<char*>(std::malloc(std::max<std::size_t>(size, 1)));
  if (memory == nullptr) throw std::bad_alloc();
  if (size >= kHugePage) {
    const std::size_t skipped = -reinterpret_cast<std::uintptr_t>(memory) % kHugePage;
    madvise(memory + skipped, (size - skipped) / kHugePage * kHugePage, MADV_HUGEPAGE);
  }
  return memory;
}

void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
#endif
