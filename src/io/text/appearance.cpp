#include "io/text/appearance.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "io/text/text.hpp"

namespace coterie::io {
namespace {

utf8proc_int32_t plain_space(utf8proc_int32_t code, void*) {
  return utf8proc_category(code) == UTF8PROC_CATEGORY_ZS ? ' ' : code;
}

}  // namespace

std::string appearance_of(std::string_view label) {
  utf8proc_uint8_t* mapped = nullptr;
  const auto options = static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE);
  const auto size = utf8proc_map_custom(reinterpret_cast<const utf8proc_uint8_t*>(label.data()),
                                        std::ssize(label), &mapped, options, plain_space, nullptr);
  const std::unique_ptr<void, void (*)(void*)> owner(mapped, std::free);
  if (size < 0) return std::string(label);
  std::string text(reinterpret_cast<const char*>(mapped), size);
  // Joiners are kept, since they change how emoji and Persian are drawn.
  for (const std::string_view mark : {"\u00AD", "\u200B", "\u200E", "\u200F", "\u2060", "\uFEFF"}) {
    for (auto at = text.find(mark); at != std::string::npos; at = text.find(mark, at)) {
      text.erase(at, mark.size());
    }
  }
  return text == label ? text : std::string(trim(text));
}

std::string fold_case(const std::string& label) {
  if (std::ranges::all_of(label, is_ascii)) return to_lower(label);
  const std::unique_ptr<void, void (*)(void*)> folded(
      utf8proc_NFKC_Casefold(reinterpret_cast<const utf8proc_uint8_t*>(label.c_str())), std::free);
  return folded ? static_cast<const char*>(folded.get()) : label;
}

}  // namespace coterie::io
