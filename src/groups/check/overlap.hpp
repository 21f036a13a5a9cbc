#pragma once

#include "coterie/check.hpp"

namespace coterie::groups {

/// Fills in the overlap of distinct groups, and what Theorems 2 and 4 and Corollary 2 make of it.
void measure_overlap(const GroupList& list, int order, CheckResult& result);

}  // namespace coterie::groups
