#pragma once

#include <cstdint>
#include <string_view>

namespace coterie::io {

enum class Format : std::uint8_t { table, csv, json, hif };

/// Stored as "version" in JSON results. It rises only when a field changes its meaning or goes.
inline constexpr int kResultVersion = 1;

/// The format that a file's name asks for: a table unless it ends in .csv, .json, .hif or
/// .hif.json.
[[nodiscard]] Format format_for(std::string_view path);

}  // namespace coterie::io
