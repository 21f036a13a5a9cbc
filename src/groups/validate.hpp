#pragma once

#include <span>
#include <string>

#include "coterie/counts.hpp"
#include "coterie/groups.hpp"
#include "groups/model/piece.hpp"

namespace coterie::groups {

// Each throws InputError with the cause.

void validate_order(int order);
void validate(const GroupsOptions& options, int order);

/// The labels of the members, for a message.
[[nodiscard]] std::string describe(const Counts& counts, std::span<const Member> members);

/// The rows of positive weight as a piece; unweighted rows count 1.
[[nodiscard]] Piece validated_piece(const Counts& counts);

}  // namespace coterie::groups
