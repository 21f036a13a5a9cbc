#include "coterie/prior.hpp"

#include <fmt/format.h>

#include <utility>

#include "coterie/error.hpp"
#include "groups/inference/migration.hpp"
#include "groups/inference/networks.hpp"

namespace coterie {
namespace {

/// Fitted parameters are of order one. This bound keeps every network's output finite.
constexpr float kLargestParameter = 1000;

constexpr std::array<float, groups::kPriorParameters> kBuiltIn{
#include "groups/inference/built_in_prior.inc"
};

}  // namespace

Prior::Prior() : parameters_(kBuiltIn.begin(), kBuiltIn.end()) {}

Prior::Prior(std::vector<float> parameters) : parameters_(groups::migrate(std::move(parameters))) {
  if (parameters_.size() != kBuiltIn.size()) {
    throw InputError(fmt::format("a prior has {} parameters, and this has {}", kBuiltIn.size(),
                                 parameters_.size()));
  }
  for (const float value : parameters_) {
    if (std::abs(value) <= kLargestParameter) continue;
    throw InputError(fmt::format("a prior's parameters lie within ±{}, and one of these is {}",
                                 kLargestParameter, value));
  }
}

}  // namespace coterie
