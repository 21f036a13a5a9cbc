#pragma once

#include <span>
#include <string>

#include "coterie/groups.hpp"
#include "io/text/text.hpp"

namespace coterie::io {

/// Reads HIF, Coterie's own JSON result, or an array of arrays of members.
[[nodiscard]] GroupList read_json_groups(const Text& text);

void append_json(std::string& out, const GroupsResult& result, std::span<const std::string> labels);
void append_hif(std::string& out, const GroupsResult& result, std::span<const std::string> labels);

}  // namespace coterie::io
