#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <memory>
#include <system_error>

#include "coterie/error.hpp"
#include "coterie/io/file.hpp"

namespace coterie::io {
namespace {

constexpr unsigned kChunkBytes = 1U << 17U;

[[noreturn]] void refuse(const Source& source, std::string_view cause) {
  throw InputError(fmt::format("cannot read {}: {}", source.name, cause));
}

void check_size(const Source& source, std::size_t size) {
  if (size > kMaxInputBytes) refuse(source, "it holds more than the limit of 4 GiB");
}

/// A few megabytes of gzip can unpack to all of memory, which real data does not do.
void check_expansion(const Source& source, gzFile file) {
  constexpr std::size_t kAlwaysAllowed = std::size_t{1} << 28U;
  constexpr std::size_t kMaxRatio = 100;
  const std::size_t size = source.bytes.size();
  // A pipe has no offset: −1, which is vast as a size.
  if (size <= kAlwaysAllowed || size / kMaxRatio <= static_cast<std::size_t>(gzoffset(file)))
    return;
  refuse(source, "it unpacks past 256 MiB and over 100 times its size. If that is right, unzip it");
}

}  // namespace

Source read_source(const std::string& path) {
  const bool piped = path == "-";
  Source source{.name = piped ? "standard input" : path, .bytes = {}};
  std::error_code unknown;
  if (const auto size = std::filesystem::file_size(path, unknown); !piped && !unknown) {
    check_size(source, size);
    source.bytes.reserve(size + kChunkBytes);
  }
  // zlib passes uncompressed data through.
  const std::unique_ptr<gzFile_s, int (*)(gzFile)> file(
      piped ? gzdopen(dup(STDIN_FILENO), "rb") : gzopen(path.c_str(), "rb"), gzclose);
  if (!file) refuse(source, std::generic_category().message(errno));

  // The status is checked after every read, since new versions of zlib clear it at the next.
  int status = Z_OK;
  for (int count = 1; count > 0 && status == Z_OK; gzerror(file.get(), &status)) {
    const std::size_t size = source.bytes.size();
    check_size(source, size);
    check_expansion(source, file.get());
    source.bytes.resize(size + kChunkBytes);
    count = gzread(file.get(), &source.bytes[size], kChunkBytes);
    source.bytes.resize(size + std::max(count, 0));
  }
  if (status == Z_ERRNO) refuse(source, std::generic_category().message(errno));
  if (status != Z_OK) refuse(source, "its gzip data is damaged or cut short");
  return source;
}

}  // namespace coterie::io
