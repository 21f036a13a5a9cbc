#pragma once

#include <string>
#include <string_view>

namespace coterie::io {

/// Text that is the same for labels which no reader could tell apart: accents are composed (NFC),
/// every kind of space is a plain one, and marks without width are gone. ASCII is its own.
[[nodiscard]] std::string appearance_of(std::string_view label);

}  // namespace coterie::io
