#include <filesystem>

#include "coterie/io/file.hpp"
#include "coterie/io/format.hpp"
#include "io/text/text.hpp"

namespace coterie::io {
namespace {

std::string plain_name(std::string_view path) {
  std::string name = to_lower(path);
  if (name.ends_with(".gz")) name.resize(name.size() - 3);
  return name;
}

}  // namespace

std::string extension_of(std::string_view path) {
  return std::filesystem::path(plain_name(path)).extension().string();
}

Format format_for(std::string_view path) {
  const std::string name = plain_name(path);
  if (name.ends_with(".hif") || name.ends_with(".hif.json")) return Format::hif;
  if (name.ends_with(".json")) return Format::json;
  return name.ends_with(".csv") ? Format::csv : Format::table;
}

}  // namespace coterie::io
