#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "coterie/io/read_counts.hpp"

// The readers' rules, for data that a program already holds. It then gives the same answer as it
// would from a file.
namespace coterie::io {

template <class Data>
struct Tidied {
  Data data;
  std::vector<Member> origin;  ///< For each member, its index among the labels that were given.
};

/// Takes rows in any order, with repeats and self-pairs. Members that share a label stay apart.
/// Messages call the data `name`, and count its rows from 0 as `place`, such as "edge".
[[nodiscard]] Tidied<CountsFile> tidy_counts(Counts rows, const ReadCountsOptions& options,
                                             std::string_view name, std::string_view place);

/// Takes groups and their members in any order. A group listed again adds to its weight.
[[nodiscard]] Tidied<GroupList> tidy_groups(GroupList list);

struct TableColumns {
  std::vector<std::size_t> members;
  std::optional<std::size_t> weight;
};

/// The columns that an edge list would be read from, given its header, which may be empty, and its
/// opening rows. Throws InputError if that is unclear.
[[nodiscard]] TableColumns find_columns(std::vector<std::string> header,
                                        std::span<const std::vector<std::string>> rows,
                                        const ReadCountsOptions& options, std::string_view name);

}  // namespace coterie::io
