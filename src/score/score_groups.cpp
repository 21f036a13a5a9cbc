#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "core/parallel.hpp"
#include "core/sorted_keys.hpp"
#include "coterie/error.hpp"
#include "coterie/score.hpp"

namespace coterie {
namespace {

/// What was found, and the truth.
using Sides = std::array<const GroupList*, 2>;

/// One side's groups of two or more, in numbers that both sides share.
struct Renumbered {
  std::vector<Member> members;
  std::vector<std::size_t> starts = {0};
  std::vector<double> weights;

  void add(const Group& group, std::span<const Member> numbers) {
    if (group.members.size() < 2) return;
    for (const Member member : group.members) {
      if (member >= numbers.size()) throw InputError("members must be indices of labels");
      members.push_back(numbers[member]);
    }
    std::ranges::sort(std::span(members).subspan(starts.back()));
    starts.push_back(members.size());
    weights.push_back(group.weight);
  }

  [[nodiscard]] std::size_t size() const { return weights.size(); }
  [[nodiscard]] Word word(std::size_t group, std::size_t depth) const {
    return word_of(std::span(members).first(starts[group + 1]).subspan(starts[group]), depth);
  }
};

std::array<Renumbered, 2> renumber(const Sides& sides) {
  const SortedKeys labels(
      sides, [](const GroupList* side) { return side->labels.size(); },
      [](const GroupList* side, Member i, auto depth) { return word_of(side->labels[i], depth); });
  std::array numbers = {std::vector<Member>(sides[0]->labels.size()),
                        std::vector<Member>(sides[1]->labels.size())};
  for (Member rank = 0; rank < labels.size(); ++rank) {
    for (const auto& entry : labels[rank]) numbers[entry.list][entry.index] = rank;
  }
  std::array<Renumbered, 2> renumbered;
  for_each_index(2, 1, [&](std::size_t side) {
    Renumbered own;
    for (const Group& group : sides[side]->groups) own.add(group, numbers[side]);
    renumbered[side] = std::move(own);
  });
  return renumbered;
}

template <class Number>
double share(Number part, Number whole) {
  return whole == 0 ? 1 : static_cast<double>(part) / static_cast<double>(whole);
}

}  // namespace

GroupsScore score_groups(const GroupList& found, const GroupList& truth) {
  GroupsScore score;
  double least = 0;
  double most = 0;
  const auto sides = renumber({&found, &truth});
  const SortedKeys groups(sides, &Renumbered::size, std::mem_fn(&Renumbered::word));
  for (std::size_t rank = 0; rank < groups.size(); ++rank) {
    std::array<double, 2> weights{};
    for (const auto& entry : groups[rank]) {
      weights[entry.list] += sides[entry.list].weights[entry.index];
    }
    const auto [low, high] = std::ranges::minmax(weights);
    score.found += weights[0] > 0 ? 1 : 0;
    score.truth += weights[1] > 0 ? 1 : 0;
    score.shared += low > 0 ? 1 : 0;
    least += std::round(std::max(low, 0.0));
    most += std::round(std::max(high, 0.0));
  }
  score.jaccard = share(score.shared, score.found + score.truth - score.shared);
  // When every weight rounds to zero, the weights say nothing beyond which groups are present.
  score.multi_jaccard = most == 0 ? score.jaccard : least / most;
  score.precision = share(score.shared, score.found);
  score.recall = share(score.shared, score.truth);
  return score;
}

}  // namespace coterie
