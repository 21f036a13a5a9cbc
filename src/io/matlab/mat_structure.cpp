#include "io/matlab/mat_structure.hpp"

#include <fmt/format.h>
#include <matio.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <memory>
#include <new>

#include "io/matlab/mat_file.hpp"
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
    while (rest.size() >= kTagBytes && rest.find_first_not_of('\0') != std::string_view::npos) {
      if (word(rest, 0) == MAT_T_COMPRESSED) {
        check_compressed(take(rest).body);
      } else {
        check_array(rest, 1);
      }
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
    require(packed <= 4 && end <= rest.size());
    const Element element{.type = type, .body = rest.substr(start, end - start)};
    rest.remove_prefix(type == MAT_T_COMPRESSED ? end : std::min((end + 7) / 8 * 8, rest.size()));
    return element;
  }

  void check_compressed(std::string_view packed) const {
    constexpr std::size_t kBestRatio = 1032;  // of the deflate format
    const auto unpack = [&](char* to, uLongf& size) {
      const int status = uncompress(reinterpret_cast<Bytef*>(to), &size,
                                    reinterpret_cast<const Bytef*>(packed.data()), packed.size());
      if (status == Z_MEM_ERROR) throw std::bad_alloc();
      return status;
    };
    std::array<char, kTagBytes> tag{};
    uLongf size = tag.size();
    unpack(tag.data(), size);
    size = kTagBytes + word({tag.data(), size}, 1);
    require(size <= kBestRatio * packed.size());
    const auto plain = std::make_unique_for_overwrite<char[]>(size);
    require(unpack(plain.get(), size) == Z_OK);
    std::string_view rest(plain.get(), size);
    check_array(rest, 1);
  }

  /// Removes the first element, which must be of numbers, and returns how many it holds.
  double take_numbers(std::string_view& rest) const {
    const Element numbers = take(rest);
    require(numbers.type < kNumberBytes.size() && kNumberBytes[numbers.type] > 0);
    const std::size_t count = numbers.body.size() / kNumberBytes[numbers.type];
    return static_cast<double>(count);
  }

  /// Removes the shape, and returns how many cells it has.
  double take_shape(std::string_view& rest) const {
    const Element shape = take(rest);
    require(shape.type == MAT_T_INT32 && shape.body.size() >= 8 && shape.body.size() % 4 == 0);
    double cells = 1;
    for (std::size_t i = 0; i < shape.body.size() / 4; ++i) {
      cells *= static_cast<double>(word(shape.body, i));
    }
    return cells;
  }

  std::string_view take_name(std::string_view& rest) const {
    const Element name = take(rest);
    require(name.type == MAT_T_INT8 || name.type == MAT_T_UTF8);
    return name.body;
  }

  /// It has no shape, so libmatio may take its name's letters, or what follows, for a name's size.
  void check_opaque(std::string_view rest) const {
    require(take_name(rest).find('\0') == std::string_view::npos);
    while (!rest.empty()) take(rest);
  }

  /// Removes the names of a struct's fields, and returns how many there are.
  double take_field_names(std::string_view& rest) const {
    require(word(rest, 0) == (4U << 16U | MAT_T_INT32));
    const std::size_t length = word(take(rest).body, 0);
    const std::size_t letters = take(rest).body.size();
    require(letters == 0 || (length > 0 && letters % length == 0));
    const std::size_t count = letters == 0 ? 0 : letters / length;
    return static_cast<double>(count);
  }

  /// Removes and checks the first element, which must be an array.
  void check_array(std::string_view& outer, int depth) const {
    if (depth > kMaxDepth) {
      file_.fail(fmt::format("cells and structs pass the limit of {} levels", kMaxDepth));
    }
    require(word(outer, 0) == MAT_T_MATRIX);
    std::string_view rest = take(outer).body;
    if (rest.empty()) return;
    const Element flags = take(rest);
    require(flags.type == MAT_T_UINT32 && flags.body.size() == 8);
    const std::size_t kind = word(flags.body, 0) & 0xFFU;
    require(kind >= MAT_C_CELL && kind <= MAT_C_OPAQUE);
    if (kind == MAT_C_OPAQUE) {
      check_opaque(rest);
      return;
    }
    const double cells = take_shape(rest);
    take_name(rest);
    if (kind == MAT_C_OBJECT) return;  // libmatio looks no further
    const int parts = (word(flags.body, 0) & MAT_F_COMPLEX) != 0 ? 2 : 1;
    if (kind == MAT_C_CELL || kind == MAT_C_FUNCTION || kind == MAT_C_STRUCT) {
      double arrays = kind == MAT_C_STRUCT ? cells * take_field_names(rest) : cells;
      for (; !rest.empty(); --arrays) check_array(rest, depth + 1);
      require(arrays == 0);
    } else if (kind == MAT_C_SPARSE) {
      for (int i = 0; i < 2 + parts; ++i) take_numbers(rest);  // rows, columns' starts and values
    } else if (kind == MAT_C_CHAR) {
      if (!rest.empty()) take(rest);
    } else if (cells > 0 || !rest.empty()) {
      for (int i = 0; i < parts; ++i) require(take_numbers(rest) == cells);
    }
  }

  const Text& file_;
  bool little_endian_;
};

}  // namespace

void check_mat_structure(const Source& source) {
  const std::string_view bytes = source.bytes;
  if (!has_mat_header(bytes)) return;
  const bool little_endian = bytes[kMatHeaderBytes - 2] == 'I';
  const bool is_hdf5 = bytes[kMatHeaderBytes - (little_endian ? 3 : 4)] == 2;  // the major version
  if (is_hdf5) return;
  const Text file{.name = source.name, .content = {}};
  Checker(file, little_endian).check_variables(bytes.substr(kMatHeaderBytes));
}

}  // namespace coterie::io
