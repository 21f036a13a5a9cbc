#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>
#include <zlib.h>

#include <cerrno>
#include <filesystem>
#include <random>
#include <system_error>

#include "coterie/error.hpp"
#include "coterie/io/file.hpp"
#include "io/text/text.hpp"

namespace coterie::io {
namespace {

namespace fs = std::filesystem;

/// An open file whose every failure throws.
class Sink {
 public:
  Sink(int descriptor, std::string_view name) : descriptor_(descriptor), name_(name) {
    require(descriptor >= 0);
  }
  Sink(const Sink&) = delete;
  Sink& operator=(const Sink&) = delete;
  ~Sink() { close(descriptor_); }

  void write(std::string_view content) const {
    // Mode T passes the data through uncompressed.
    gzFile file = gzdopen(dup(descriptor_), to_lower(name_).ends_with(".gz") ? "wb" : "wbT");
    require(file != nullptr);
    const bool written = gzfwrite(content.data(), 1, content.size(), file) == content.size();
    require(gzclose(file) == Z_OK && written);
  }

  void sync() const { require(fsync(descriptor_) == 0); }

 private:
  void require(bool success) const {
    if (success) return;
    const int cause = errno;
    throw std::system_error(cause, std::generic_category(), fmt::format("cannot write {}", name_));
  }

  int descriptor_;
  std::string_view name_;
};

/// Devices and pipes cannot be replaced, only written to.
bool is_stream(const std::string& path) {
  std::error_code absent;
  return fs::is_other(path, absent) || path == "/dev/stdout" || path.starts_with("/dev/fd/");
}

/// The file behind any symbolic links, which then survive its replacement.
fs::path resolve(const std::string& path) { return fs::weakly_canonical(fs::absolute(path)); }

void replace(const std::string& path, std::string_view content) {
  const fs::path target = resolve(path);
  const fs::path draft =
      target.parent_path() / fmt::format(".coterie-{:x}", std::random_device()());
  const Sink sink(open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666), path);
  try {
    if (fs::exists(target)) fs::permissions(draft, fs::status(target).permissions());
    sink.write(content);
    sink.sync();
    fs::rename(draft, target);
  } catch (...) {
    unlink(draft.c_str());
    throw;
  }
}

}  // namespace

void check_writable(const std::string& path) {
  if (path == "-" || is_stream(path)) return;
  if (path.empty()) throw InputError("the output file's name is empty");
  const fs::path target = resolve(path);
  if (fs::is_directory(target)) {
    throw InputError(fmt::format("cannot write {}: it is a folder", path));
  }
  if (access((target.parent_path() / ".").c_str(), W_OK) != 0 ||
      (fs::exists(target) && access(target.c_str(), W_OK) != 0)) {
    const std::string cause = std::generic_category().message(errno);
    throw InputError(fmt::format("cannot write {}: {}", path, cause));
  }
}

void write_file(const std::string& path, std::string_view content) {
  if (path == "-") {
    Sink(dup(STDOUT_FILENO), "standard output").write(content);
  } else if (is_stream(path)) {
    Sink(open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC), path).write(content);
  } else {
    replace(path, content);
  }
}

}  // namespace coterie::io
