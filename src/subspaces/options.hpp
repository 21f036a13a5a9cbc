#pragma once

#include "coterie/cluster.hpp"

namespace coterie {

/// Throws InputError, naming the option, its value and the rule.
void validate(const ClusterOptions& options);

}  // namespace coterie
