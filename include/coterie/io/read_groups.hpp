#pragma once

#include <optional>

#include "coterie/counts.hpp"
#include "coterie/io/file.hpp"

namespace coterie::io {

/// Reads groups: one a line, or anything that `format_groups` writes. A group listed again adds to
/// its weight. Labels come in natural order and groups ascending. Throws InputError.
[[nodiscard]] GroupList read_groups(const Source& source,
                                    std::optional<char> delimiter = std::nullopt);

}  // namespace coterie::io
