#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "coterie/counts.hpp"

// The pieces that the writers of groups share.

namespace coterie::io {

using Labels = std::span<const std::string>;

void append_members(std::string& out, const Group& group, Labels labels, char delimiter);
/// Ten digits hide a solver's rounding, and whole numbers stay exact.
[[nodiscard]] std::string table_number(double value);
/// A table's cell, aligned to the right.
void append_column(std::string& out, std::string_view text, std::size_t width);

[[nodiscard]] std::string json_number(double value);
[[nodiscard]] std::string json_members(std::span<const Member> members, Labels labels);
/// Starts the next item of a JSON array on a line of its own.
void begin_item(std::string& out);
void end_array(std::string& out);
/// The group's weight and confidence, as fields of a JSON object.
void append_weights(std::string& out, const Group& group);
/// A further field of a JSON object.
void append_groups(std::string& out, std::string_view key, std::span<const Group> groups,
                   Labels labels);

}  // namespace coterie::io
