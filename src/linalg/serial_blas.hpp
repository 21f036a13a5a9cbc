#pragma once

// OpenBLAS asks programs that call it from threads of their own to hold it to one thread. That also
// keeps its sums in a fixed order. A host that shares the library gets its setting back.

namespace coterie {

/// Holds OpenBLAS to one thread for as long as any instance lives.
class SerialBlas {
 public:
  SerialBlas();
  ~SerialBlas();
  SerialBlas(const SerialBlas&) = delete;
  SerialBlas& operator=(const SerialBlas&) = delete;
};

/// Surrounds every call into OpenBLAS. It waits while as many are under way as the library can
/// take, and holds a build on OpenMP to one thread, as that follows each calling thread's own
/// setting. Throws std::bad_alloc if the library would find no room for its buffer.
class BlasCall {
 public:
  BlasCall();
  ~BlasCall();
  BlasCall(const BlasCall&) = delete;
  BlasCall& operator=(const BlasCall&) = delete;

 private:
  int threads_ = 0;
};

}  // namespace coterie
