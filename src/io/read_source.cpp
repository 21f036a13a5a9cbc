#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <new>
#include <system_error>
#include <utility>

#include "core/memory.hpp"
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

/// Appends to the source's bytes until fill(room, its size) returns less than that size.
template <class Fill>
void append_chunks(Source& source, const Fill& fill) {
  for (std::size_t count = kChunkBytes; count == kChunkBytes;) {
    const std::size_t size = source.bytes.size();
    source.bytes.resize(size + kChunkBytes);
    count = fill(&source.bytes[size], kChunkBytes);
    source.bytes.resize(size + count);
    check_size(source, size + count);
  }
}

void read_all(std::FILE* file, Source& source) {
  if (file != nullptr) {
    append_chunks(source,
                  [&](char* room, unsigned size) { return std::fread(room, 1, size, file); });
  }
  if (file == nullptr || std::ferror(file) != 0) {
    refuse(source, std::generic_category().message(errno));
  }
}

bool is_gzip(std::string_view bytes) { return bytes.starts_with("\x1F\x8B"); }

/// A few megabytes of gzip can unpack to all of memory, which real data does not do.
void check_expansion(const Source& source, std::size_t packed_size) {
  constexpr std::size_t kAlwaysAllowed = std::size_t{1} << 28U;
  constexpr std::size_t kMaxRatio = 100;
  if (source.bytes.size() <= std::max(kAlwaysAllowed, kMaxRatio * packed_size)) return;
  refuse(source, "it unpacks past 256 MiB and over 100 times its size. If that is right, unzip it");
}

/// Not by gzread, which drops without a word whatever follows the last intact stream.
void unpack(Source& source, bool limit_expansion) {
  std::string packed = std::exchange(source.bytes, {});
  z_stream stream{.next_in = reinterpret_cast<Bytef*>(packed.data()),
                  .avail_in = static_cast<uInt>(packed.size())};
  if (inflateInit2(&stream, 16 + MAX_WBITS) != Z_OK) throw std::bad_alloc();  // 16 means gzip
  const std::unique_ptr<z_stream, int (*)(z_stream*)> owner(&stream, inflateEnd);
  const auto used = [&] { return packed.size() - stream.avail_in; };
  int status = Z_OK;
  do {
    inflateReset(&stream);
    append_chunks(source, [&](char* room, unsigned size) {
      if (limit_expansion) check_expansion(source, used());
      stream.next_out = reinterpret_cast<Bytef*>(room);
      stream.avail_out = size;
      status = inflate(&stream, Z_NO_FLUSH);
      return size - stream.avail_out;
    });
  } while (status == Z_STREAM_END && is_gzip(std::string_view(packed).substr(used())));
  if (status == Z_MEM_ERROR) throw std::bad_alloc();
  if (status != Z_STREAM_END) refuse(source, "its gzip data is damaged or cut short");
  if (packed.find_first_not_of('\0', used()) != std::string::npos) {
    refuse(source, "its gzip data is followed by something else, or is damaged");
  }
}

}  // namespace

Source read_source(const std::string& path) {
  const bool piped = path == "-";
  Source source{.name = piped ? "standard input" : path, .bytes = {}};
  std::error_code unknown;
  const auto size = std::filesystem::file_size(piped ? "/dev/stdin" : path, unknown);
  if (!unknown) {
    check_size(source, size);
    source.bytes.reserve(size + kChunkBytes);
    map_pages(source.bytes.data(), size);
  }
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(
      piped ? nullptr : std::fopen(path.c_str(), "rbe"), std::fclose);
  read_all(piped ? stdin : file.get(), source);
  if (is_gzip(source.bytes)) unpack(source, !unknown);
  return source;
}

}  // namespace coterie::io
