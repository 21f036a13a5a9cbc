#include <algorithm>
#include <cmath>
#include <map>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "coterie/score.hpp"

namespace coterie {
namespace {

struct Weights {
  double found = 0;
  double truth = 0;
};

/// Each distinct group's total weight in the two lists.
std::map<std::vector<Member>, Weights> align(const GroupList& found, const GroupList& truth) {
  std::unordered_map<std::string_view, Member> numbers;
  std::map<std::vector<Member>, Weights> aligned;
  const auto add = [&](const GroupList& list, double Weights::* side) {
    std::vector<Member> common;
    common.reserve(list.labels.size());
    for (const auto& label : list.labels) {
      common.push_back(numbers.try_emplace(label, numbers.size()).first->second);
    }
    for (const Group& group : list.groups) {
      if (group.members.size() < 2) continue;
      std::vector<Member> members = group.members;
      for (Member& member : members) member = common.at(member);
      std::ranges::sort(members);
      aligned[std::move(members)].*side += group.weight;
    }
  };
  add(found, &Weights::found);
  add(truth, &Weights::truth);
  return aligned;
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
  for (const auto& [members, weights] : align(found, truth)) {
    const auto [low, high] = std::minmax(weights.found, weights.truth);
    score.found += weights.found > 0 ? 1 : 0;
    score.truth += weights.truth > 0 ? 1 : 0;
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
