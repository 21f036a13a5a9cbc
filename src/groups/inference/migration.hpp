#pragma once

#include <vector>

namespace coterie::groups {

/// The parameters of a prior of any version, in today's shape. Each version has its own number of
/// them, and a list of any other length comes back as it is.
///
/// A version may only add hidden units, and inputs at the end of a run of inputs. Those get weights
/// of zero, so the networks of an older prior compute what they always did.
[[nodiscard]] std::vector<float> migrate(std::vector<float> parameters);

}  // namespace coterie::groups
