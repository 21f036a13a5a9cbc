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

/// OpenBLAS built on OpenMP follows each calling thread's own setting instead, so this one must
/// surround every call.
class SerialOpenMp {
 public:
  SerialOpenMp();
  ~SerialOpenMp();
  SerialOpenMp(const SerialOpenMp&) = delete;
  SerialOpenMp& operator=(const SerialOpenMp&) = delete;

 private:
  int threads_ = 0;
};

}  // namespace coterie
