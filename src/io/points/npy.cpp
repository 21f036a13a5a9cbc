#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>

#include "io/points/formats.hpp"
#include "io/text/numbers.hpp"

// NumPy's format, versions 1 to 3: a magic string, a Python dictionary, then the values.

namespace coterie::io {
namespace {

struct Header {
  std::string_view type;  // such as "<f4"
  bool by_columns = false;
  std::vector<std::size_t> shape;
  std::string_view data;
};

/// What follows the key's colon, up to the first of `ends` after the value's opening character.
std::string_view value_of(const Text& file, std::string_view dictionary, std::string_view key,
                          std::string_view ends) {
  const auto colon = dictionary.find(':', dictionary.find(key));
  if (colon == std::string_view::npos) file.fail(fmt::format("the .npy header has no {}", key));
  const std::string_view value = trim(dictionary.substr(colon + 1));
  if (value.empty()) file.fail("the .npy header is damaged");
  return value.substr(0, value.find_first_of(ends, 1));
}

Header read_header(const Text& file) {
  const std::string_view bytes = file.content;
  if (bytes.size() < 12) file.fail("the .npy file is cut short");
  const std::size_t start = bytes[6] == 1 ? 10 : 12;
  std::size_t length = 0;
  for (std::size_t i = start; i-- > 8;) {
    length = (length << 8U) | static_cast<std::uint8_t>(bytes[i]);
  }
  if (start + length > bytes.size()) file.fail("the .npy file is cut short");
  const std::string_view dictionary = bytes.substr(start, length);
  Header header{.type = value_of(file, dictionary, "descr", "'\"").substr(1),
                .by_columns = value_of(file, dictionary, "fortran_order", ",}").starts_with('T'),
                .data = bytes.substr(start + length)};
  for (auto rest = value_of(file, dictionary, "shape", ")").substr(1); !trim(rest).empty();) {
    const std::size_t comma = std::min(rest.find(','), rest.size());
    const std::string_view word = trim(rest.substr(0, comma));
    const auto extent = parse_index(word.substr(0, word.find('L')));  // Python 2 wrote 3L
    if (!extent) file.fail("the .npy header's shape is damaged");
    header.shape.push_back(*extent);
    rest.remove_prefix(std::min(comma + 1, rest.size()));
  }
  return header;
}

/// IEEE 754's 16-bit format.
struct Half {
  std::uint16_t bits;

  explicit operator float() const {
    const int exponent = (bits >> 10U) & 31;
    const auto fraction = static_cast<float>(bits & 1023U);
    const float size = exponent == 31  ? (fraction == 0 ? INFINITY : NAN)
                       : exponent == 0 ? std::ldexp(fraction, -24)
                                       : std::ldexp(1024 + fraction, exponent - 25);
    return bits >> 15U ? -size : size;
  }
};

/// Where each column of the flattened row 0 lies in a column-major array.
std::vector<std::size_t> column_offsets(std::span<const std::size_t> shape) {
  std::vector<std::size_t> offsets = {0};
  std::size_t stride = shape[0];
  for (const std::size_t extent : shape.subspan(1)) {
    std::vector<std::size_t> longer;
    longer.reserve(offsets.size() * extent);
    for (const std::size_t offset : offsets) {
      for (std::size_t i = 0; i < extent; ++i) longer.push_back(offset + (i * stride));
    }
    offsets = std::move(longer);
    stride *= extent;
  }
  return offsets;
}

template <class Stored, class Value>
PointsFile decode(const Text& file, const Header& header) {
  std::size_t count = 1;
  for (const std::size_t extent : header.shape) {
    if (extent > header.data.size() / sizeof(Stored) / count) {
      file.fail("the .npy file is cut short: it holds fewer values than its shape says");
    }
    count *= extent;
  }
  const bool swapped = header.type[0] == (std::endian::native == std::endian::little ? '>' : '<');
  const auto value_at = [&](std::size_t index) {
    std::array<char, sizeof(Stored)> bytes{};
    std::memcpy(bytes.data(), &header.data[index * sizeof(Stored)], sizeof(Stored));
    if (swapped) std::ranges::reverse(bytes);
    return static_cast<Value>(std::bit_cast<Stored>(bytes));
  };
  const std::size_t columns = count / header.shape[0];
  std::vector<Value> values(count);
  if (header.by_columns) {
    const std::vector<std::size_t> offsets = column_offsets(header.shape);
    for (std::size_t i = 0; i < count; ++i) {
      values[i] = value_at((i / columns) + offsets[i % columns]);
    }
  } else {
    for (std::size_t i = 0; i < count; ++i) values[i] = value_at(i);
  }
  return {.values = std::move(values), .columns = columns};
}

PointsFile decode_any(const Text& file, const Header& header) {
  const std::string_view type = header.type.substr(std::min<std::size_t>(header.type.size(), 1));
  if (type == "u1" || type == "b1") return decode<std::uint8_t, float>(file, header);
  if (type == "i1") return decode<std::int8_t, float>(file, header);
  if (type == "u2") return decode<std::uint16_t, float>(file, header);
  if (type == "i2") return decode<std::int16_t, float>(file, header);
  if (type == "u4") return decode<std::uint32_t, double>(file, header);
  if (type == "i4") return decode<std::int32_t, double>(file, header);
  if (type == "u8") return decode<std::uint64_t, double>(file, header);
  if (type == "i8") return decode<std::int64_t, double>(file, header);
  if (type == "f2") return decode<Half, float>(file, header);
  if (type == "f4") return decode<float, float>(file, header);
  if (type == "f8") return decode<double, double>(file, header);
  if (type == "f16" && sizeof(long double) == 16) return decode<long double, double>(file, header);
  file.fail(fmt::format("the array holds {}, not real numbers. Save it with astype(float)",
                        type.starts_with('c') ? "complex numbers" : "text, objects or records"));
}

}  // namespace

PointsFile read_npy(const Source& source) {
  const Text file{.name = source.name, .content = source.bytes};
  const Header header = read_header(file);
  if (header.shape.empty()) file.fail("the array is a single value");
  if (std::ranges::count(header.shape, 0) > 0) file.fail("the array is empty");
  PointsFile points = decode_any(file, header);
  if (header.shape.size() > 2) {
    points.notes.push_back(fmt::format("The array has {} axes, and was flattened to {} × {}.",
                                       header.shape.size(), header.shape[0], points.columns));
  }
  return points;
}

}  // namespace coterie::io
