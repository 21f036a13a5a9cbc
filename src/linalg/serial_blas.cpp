#include "linalg/serial_blas.hpp"

#include <cblas.h>
#include <dlfcn.h>
#include <sys/mman.h>

#include <algorithm>
#include <charconv>
#include <condition_variable>
#include <mutex>
#include <new>
#include <string_view>

namespace coterie {
namespace {

constinit std::mutex mutex;
int holders = 0;
int host_threads = 1;
int calls = 0;
int buffers = 0;  // the most calls there have been at once
std::condition_variable call_ended;

/// OpenBLAS ends the process if its table of buffers fills. The table has max(50, 2·MAX_THREADS)
/// places, and its own threads may hold half. A build without threads names no MAX_THREADS, and
/// guards the table only if it was asked to, which it does not tell.
int most_calls() {
  constexpr std::string_view kKey = "MAX_THREADS=";
  const std::string_view config = openblas_get_config();
  const std::size_t at = config.find(kKey);
  if (at == std::string_view::npos) return 1;
  int threads = 0;
  std::from_chars(config.data() + at + kKey.size(), config.data() + config.size(), threads);
  return std::max(threads, 25);
}

/// Each call at once takes a buffer of up to 128 MiB. OpenBLAS tries to map it for ever, so under a
/// cap on address space it would hang.
void require_room_for_buffer() {
  constexpr std::size_t kBytes = std::size_t{129} << 20U;
  void* room = mmap(nullptr, kBytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (room == MAP_FAILED) throw std::bad_alloc();
  munmap(room, kBytes);
}

template <class Function>
Function* find_in_openmp(const char* name) {
  if (openblas_get_parallel() != OPENBLAS_OPENMP) return nullptr;
  return reinterpret_cast<Function*>(dlsym(RTLD_DEFAULT, name));
}

/// Sets this thread's count, and returns the old one.
int exchange_openmp_threads(int threads) {
  static auto* const get = find_in_openmp<int()>("omp_get_max_threads");
  static auto* const set = find_in_openmp<void(int)>("omp_set_num_threads");
  if (get == nullptr || set == nullptr) return threads;
  const int before = get();
  set(threads);
  return before;
}

}  // namespace

SerialBlas::SerialBlas() {
  const std::scoped_lock lock(mutex);
  if (holders++ > 0 || openblas_get_parallel() != OPENBLAS_THREAD) return;
  host_threads = openblas_get_num_threads();
  openblas_set_num_threads(1);
}

SerialBlas::~SerialBlas() {
  const std::scoped_lock lock(mutex);
  if (--holders == 0 && host_threads > 1) openblas_set_num_threads(host_threads);
}

BlasCall::BlasCall() {
  static const int most = most_calls();
  std::unique_lock lock(mutex);
  call_ended.wait(lock, [] { return calls < most; });
  if (calls == buffers) {
    require_room_for_buffer();
    ++buffers;
  }
  ++calls;
  threads_ = exchange_openmp_threads(1);
}

BlasCall::~BlasCall() {
  exchange_openmp_threads(threads_);
  const std::scoped_lock lock(mutex);
  --calls;
  call_ended.notify_one();
}

}  // namespace coterie
