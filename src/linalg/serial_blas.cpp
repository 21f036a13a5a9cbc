#include "linalg/serial_blas.hpp"

#include <cblas.h>
#include <dlfcn.h>

#include <mutex>

namespace coterie {
namespace {

constinit std::mutex mutex;
int holders = 0;
int host_threads = 1;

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

SerialOpenMp::SerialOpenMp() : threads_(exchange_openmp_threads(1)) {}

SerialOpenMp::~SerialOpenMp() { exchange_openmp_threads(threads_); }

}  // namespace coterie
