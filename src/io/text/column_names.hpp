#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// The names that people and programs give to the columns of an edge list. Every function takes
// names that have been through simplify_name.
namespace coterie::io {

using Names = std::span<const std::string>;

[[nodiscard]] std::vector<std::string> simplify_names(std::span<const std::string_view> fields);

/// Columns named like source and target. Empty if there are none.
[[nodiscard]] std::vector<std::size_t> find_endpoint_columns(Names names);

/// Columns numbered like gene1, gene2, gene3 or lettered like geneA, geneB. Empty if there are
/// none.
[[nodiscard]] std::vector<std::size_t> find_numbered_columns(Names names);

/// The column or attribute whose name is most like "weight".
[[nodiscard]] std::optional<std::size_t> find_weight_name(Names names);

/// A column of row numbers, as pandas and R write.
[[nodiscard]] bool is_index_name(std::string_view name);

/// A column that may hold numbers, but never counts: a time, an identifier or a drawing style.
[[nodiscard]] bool is_never_weight_name(std::string_view name);

[[nodiscard]] bool is_group_name(std::string_view name);
[[nodiscard]] bool is_member_name(std::string_view name);

/// What programs write for a missing number, such as NA.
[[nodiscard]] bool is_missing_value(std::string_view name);

}  // namespace coterie::io
