#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "io/labels/label_index.hpp"

namespace coterie::io {

/// Members as one part of a file numbers them.
struct LabelledMembers {
  LabelIndex labels;
  std::vector<Member> members;
};

struct UnitedLabels {
  std::vector<std::string> labels;  ///< Those in use, in natural order: "n2" before "n10".
  std::vector<Member> origin;       ///< Each one's number in the first part that has it.
  std::size_t joined = 0;           ///< How many spellings gave way to another.
};

/// Renumbers the members of all parts to index one list of labels, and empties the parts' own.
/// Labels that look the same (see appearance_of) become the plain spelling if it occurs, or else
/// the least.
[[nodiscard]] UnitedLabels unite_labels(std::span<LabelledMembers* const> parts);

}  // namespace coterie::io
