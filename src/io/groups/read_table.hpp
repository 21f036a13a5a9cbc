#pragma once

#include <optional>

#include "coterie/counts.hpp"
#include "io/text/text.hpp"

namespace coterie::io {

/// The groups in a result written as a table or as CSV. Nothing if the text has no such header.
[[nodiscard]] std::optional<GroupList> read_result_table(const Text& text);

}  // namespace coterie::io
