#pragma once

#include <optional>

#include "coterie/counts.hpp"
#include "io/text/text.hpp"

namespace coterie::io {

/// The groups in rows that each put one member in one group, under a header like "group,member".
/// Nothing if the text has no such header.
[[nodiscard]] std::optional<GroupList> read_memberships(const Text& text,
                                                        std::optional<char> delimiter);

}  // namespace coterie::io
