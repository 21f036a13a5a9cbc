#pragma once

#include <cereal/archives/binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/vector.hpp>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>

// Values as bytes, for another process of the same program. Nothing is ever stored in this form.
// Each serialize() names its fields by a structured binding, so that it stops compiling when the
// struct gains one.
namespace coterie {

template <class... Values>
[[nodiscard]] std::string pack(const Values&... values) {
  std::ostringstream bytes;
  cereal::BinaryOutputArchive archive(bytes);
  archive(values...);
  return std::move(bytes).str();
}

template <class... Values>
void unpack(std::string_view bytes, Values&... values) {
  std::istringstream stream{std::string(bytes)};
  cereal::BinaryInputArchive archive(stream);
  archive(values...);
}

}  // namespace coterie
