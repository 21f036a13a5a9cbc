#pragma once

#include <span>

#include "groups/inference/glance.hpp"
#include "groups/inference/judge.hpp"
#include "groups/inference/odds.hpp"

namespace coterie::groups {

inline constexpr std::size_t kPriorParameters =
    OddsNetwork::kParameters + GlanceNetwork::kParameters + JudgeNetwork::kParameters;

/// A prior's parameters, parted among its three networks. Users store them, so the meaning of an
/// input must never change: see migration.hpp.
template <class Float>
struct Networks {
  explicit Networks(std::span<Float> all)
      : odds(all.first(OddsNetwork::kParameters)),
        glance(all.subspan(odds.size(), GlanceNetwork::kParameters)),
        judge(all.last(JudgeNetwork::kParameters)) {}

  std::span<Float> odds;
  std::span<Float> glance;
  std::span<Float> judge;
};

}  // namespace coterie::groups
