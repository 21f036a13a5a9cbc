// As it loads, OpenBLAS starts a thread for each core that it may run on, and each spins for a
// tenth of a second. Coterie never uses them (see linalg/serial_blas.hpp), and they slow every
// short command. So the program shows its libraries one core while they load.

#include <sched.h>

#ifdef __GLIBC__
namespace {

cpu_set_t all_cores;
bool narrowed = false;

void narrow(int /*argc*/, char** /*argv*/, char** /*envp*/) {
  if (sched_getaffinity(0, sizeof all_cores, &all_cores) != 0) return;
  cpu_set_t one;
  CPU_ZERO(&one);
  CPU_SET(sched_getcpu(), &one);
  narrowed = sched_setaffinity(0, sizeof one, &one) == 0;
}

// The loader runs the first before any library's constructor, and the second after all of them.
[[gnu::section(".preinit_array"), gnu::used]] constexpr auto* kBeforeLibraries = narrow;

[[gnu::constructor]] void widen() {
  if (narrowed) sched_setaffinity(0, sizeof all_cores, &all_cores);
}

}  // namespace
#endif
