#include "groups/inference/outcome.hpp"

#include <utility>

#include "groups/inference/decide.hpp"

namespace coterie::groups {
namespace {

/// The counts determine an answer whose expected Jaccard index is this high.
constexpr double kFirmAnswer = 0.9;
/// A proof is worth this many true groups, which matters where there are only a few.
constexpr double kWorthOfProof = 0.5;

}  // namespace

Answer Outcome::choose(bool revise) && {
  agreed += std::move(revise ? revised : pursued);
  return std::move(agreed);
}

bool prefers_revised(std::span<const Outcomes> by_batch, std::size_t level) {
  const auto expected = [&](Answer Outcome::* choice, double bonus) {
    double hits = bonus;
    std::size_t listed = 0;
    double expected_true = 0;
    for (const Outcomes& outcomes : by_batch) {
      for (const Answer* part : {&outcomes[level].agreed, &(outcomes[level].*choice)}) {
        hits += expected_hits(part->groups);
        listed += part->groups.size();
        expected_true += part->expected_true;
      }
    }
    return expected_jaccard(hits, listed, expected_true);
  };
  const double proven = expected(&Outcome::pursued, kWorthOfProof);
  return proven < kFirmAnswer && expected(&Outcome::revised, 0) > proven + kIndifference;
}

}  // namespace coterie::groups
