#pragma once

#include <string>
#include <string_view>

namespace coterie::io {

/// Text that is the same for labels which no reader could tell apart: accents are composed (NFC),
/// every kind of space is a plain one, and marks without width are gone. ASCII is its own.
[[nodiscard]] std::string appearance_of(std::string_view label);

/// Text that is the same for labels which differ only in letter case or width (NFKC_Casefold).
[[nodiscard]] std::string fold_case(const std::string& label);

}  // namespace coterie::io
