#pragma once

#include <span>
#include <vector>

#include "groups/inference/survey.hpp"
#include "groups/model/answer.hpp"

namespace coterie::groups {

/// By k: Σ_v (d_v / Σ d)^k, over the degrees d of surveyed pairs.
[[nodiscard]] std::vector<double> degree_moments(const Survey& survey);

/// The cheapest cover of an unweighted graph leaves a member out of a group whenever other groups
/// cover its pairs, though true groups overlap in just that way. This puts such members back,
/// where the degrees make it unlikely that they neighbour the whole group by chance.
void widen(const Program& program, const Survey& survey, std::span<const double> moments,
           Answer& answer);

}  // namespace coterie::groups
