#pragma once

#include <optional>
#include <vector>

#include "coterie/check.hpp"
#include "groups/check/conditions.hpp"
#include "groups/problem.hpp"

namespace coterie::groups {

/// What holds for the groups of one piece, in the vertices and the unit of the whole problem.
struct Finding {
  std::size_t groups = 0;
  Recovery recovery = Recovery::undecided;
  std::vector<Group> doubtful;                 ///< The groups, unless they are the only optimum.
  std::vector<Group> cheaper;                  ///< If they are no optimum.
  std::optional<Irrepresentability> constant;  ///< If they are known to be independent.

  /// 1 − αs, by what is known of α. Theorem 3 needs it to be positive.
  [[nodiscard]] double slack() const;
  [[nodiscard]] std::optional<double> error_factor() const;
};

/// A finding for each piece that holds a group, largest piece first. The problem's counts must be
/// those of the distinct groups. Work that cannot change the findings' sum is left undone: a
/// constant may be understated if another is greater, and a verdict if a smaller piece's is worse.
[[nodiscard]] std::vector<Finding> examine_pieces(const Problem& problem, GroupList distinct,
                                                  RunControl& control);

}  // namespace coterie::groups
