#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace coterie::io {

/// The most that one input may hold, after decompression.
inline constexpr std::size_t kMaxInputBytes = (std::size_t{1} << 32U) - 1;

/// The whole content of an input.
struct Source {
  std::string name;  ///< Appears in messages, and its extension may tell the format.
  std::string bytes;
};

/// Reads a file, or standard input for "-", and undoes gzip. Throws InputError.
[[nodiscard]] Source read_source(const std::string& path);

/// The extension in lower case, looking past gzip's: ".csv" for "a.CSV.gz".
[[nodiscard]] std::string extension_of(std::string_view path);

/// Throws InputError if `write_file` is bound to fail, so that no long run is lost to a typo.
void check_writable(const std::string& path);

/// Writes to a file, compressed if its name ends in ".gz", or to standard output for "-".
/// An existing file is replaced whole or not at all. Throws std::system_error.
void write_file(const std::string& path, std::string_view content);

}  // namespace coterie::io
