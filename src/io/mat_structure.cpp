#include "io/mat_structure.hpp"

#include <fmt/format.h>
#include <matio.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <memory>

#include "io/mat_file.hpp"
#include "io/text/text.hpp"

// After its header, a file is a row of elements: a type, a size in bytes, and a body. An array's
// body is such a row too: its class, shape and name, then its numbers or the arrays that it holds.
namespace coterie::io {
namespace {

constexpr int kMaxDepth = 100;
constexpr std::size_t kTagBytes = 8;

/// By matio_types; 0 for a type that holds no numbers.
constexpr std::array<std::size_t, 14> kNumberBytes = {0, 1, 1, 2, 2, 4, 4, 4, 0, 8, 0, 0, 8, 8};

struct Element {
  std::size_t type = 0;
  std::string_view body;
};

class Checker {
 public:
  Checker(const Text& file, bool little_endian) : file_(file), little_endian_(little_endian) {}

  void check_variables(std::string_view rest) const {
    while (rest.size() >= kTagBytes) {
      const Element variable = take(rest);
      if (variable.type == MAT_T_COMPRESSED) check_compressed(variable.body);
      if (variable.type == MAT_T_MATRIX) check_array(variable.body, 1);
    }
  }

 private:
  void require(bool sound) const {
    if (!sound) file_.fail("the MATLAB file is damaged or cut short");
  }

  [[nodiscard]] std::size_t word(std::string_view bytes, std::size_t index) const {
    require(bytes.size() >= 4 * (index + 1));
    std::size_t value = 0;
    for (std::size_t i = 0; i < 4; ++i) {
      const char byte = bytes[4 * index + (little_endian_ ? 3 - i : i)];
      value = value << 8U | static_cast<unsigned char>(byte);
    }
    return value;
  }

  /// Removes the first element from `rest`. Up to four bytes may be packed into the tag itself.
  Element take(std::string_view& rest) const {
    const std::size_t type = word(rest, 0) & 0xFFFFU;
    const std::size_t packed = word(rest, 0) >> 16U;
    const std::size_t start = packed > 0 ? 4 : kTagBytes;
    const std::size_t end = start + (packed > 0 ? packed : word(rest, 1));
    require(end <= rest.size());
    const Element element{.type = type, .body = rest.substr(start, end - start)};
    rest.remove_prefix(type == MAT_T_COMPRESSED ? end : std::min((end + 7) / 8 * 8, rest.size()));
    return element;
  }

  void check_compressed(std::string_view packed) const {
    constexpr std::size_t kBestRatio = 1032;  // of the deflate format
    const auto unpack = [&](char* to, uLongf& size) {
      return uncompress(reinterpret_cast<Bytef*>(to), &size,
                        reinterpret_cast<const Bytef*>(packed.data()), packed.size());
    };
    std::array<char, kTagBytes> tag{};
    uLongf size = tag.size();
    unpack(tag.data(), size);
    size = kTagBytes + word({tag.data(), size}, 1);
    require(size <= kBestRatio * packed.size());
    const auto plain = std::make_unique_for_overwrite<char[]>(size);
    require(unpack(plain.get(), size) == Z_OK);
    check_array(std::string_view(plain.get(), size).substr(kTagBytes), 1);
  }

  void check_array(std::string_view rest, int depth) const {
    if (depth > kMaxDepth) {
      file_.fail(fmt::format("cells and structs pass the limit of {} levels", kMaxDepth));
    }
    if (rest.empty()) return;
    const std::size_t kind = word(take(rest).body, 0) & 0xFFU;
    if (kind >= MAT_C_DOUBLE && kind <= MAT_C_UINT64) check_numbers(rest);
    while (rest.size() >= kTagBytes) {
      const Element part = take(rest);
      if (part.type == MAT_T_MATRIX) check_array(part.body, depth + 1);
    }
  }

  void check_numbers(std::string_view rest) const {
    const std::string_view shape = take(rest).body;
    double cells = 1;
    for (std::size_t i = 0; i < shape.size() / 4; ++i) cells *= static_cast<double>(word(shape, i));
    if (cells == 0) return;
    take(rest);  // the name
    const Element numbers = take(rest);
    require(numbers.type < kNumberBytes.size() && kNumberBytes[numbers.type] > 0);
    const std::size_t held = numbers.body.size() / kNumberBytes[numbers.type];
    require(static_cast<double>(held) == cells);
  }

  const Text& file_;
  bool little_endian_;
};

}  // namespace

void check_mat_structure(const Source& source) {
  if (!is_mat_file(source)) return;
  const std::string_view bytes = source.bytes;
  const bool little_endian = bytes[kMatHeaderBytes - 2] == 'I';
  const bool is_hdf5 = bytes[kMatHeaderBytes - (little_endian ? 3 : 4)] == 2;  // the major version
  if (is_hdf5) return;
  const Text file{.name = source.name, .content = {}};
  Checker(file, little_endian).check_variables(bytes.substr(kMatHeaderBytes));
}

}  // namespace coterie::io
