#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "coterie/check.hpp"

namespace coterie {
namespace {

using Labels = std::span<const std::string>;

/// Longer lists are cut short in words, and given whole in JSON.
constexpr std::size_t kMostNamed = 8;

template <class Items, class Name>
std::string name_some(const Items& items, Name name) {
  std::vector<std::string> names;
  for (std::size_t i = 0; i < std::min(items.size(), kMostNamed); ++i) {
    names.push_back(name(items[i]));
  }
  if (items.size() > kMostNamed) {
    names.push_back(fmt::format("and {} more", items.size() - kMostNamed));
  }
  return fmt::format("{}", fmt::join(names, ", "));
}

std::string name(const Group& group, Labels labels) {
  return "{" + name_some(group.members, [&](Member member) { return labels[member]; }) + "}";
}

/// The groups that `others` lacks.
std::string name_apart(std::vector<Group> groups, const std::vector<Group>& others, Labels labels) {
  std::erase_if(groups, [&](const Group& group) {
    return std::ranges::any_of(others, [&](const Group& other) {
      return other.members == group.members && std::abs(other.weight - group.weight) < 1e-6;
    });
  });
  return name_some(groups, [&](const Group& group) { return name(group, labels); });
}

std::string verdict(const CheckResult& result, Labels labels) {
  if (result.recovery == Recovery::unique) {
    return fmt::format(
        "Recoverable. Pursuit finds exactly these {} groups from their counts, whatever their "
        "weights: Theorem 1's certificate holds.",
        result.groups);
  }
  const std::string doubtful = name_apart(result.doubtful, result.cheaper, labels);
  std::string text;
  if (result.recovery == Recovery::undecided) {
    text = fmt::format("Not proven. Nothing cheaper was found, but other groups may tie with {}.",
                       doubtful);
  } else if (result.recovery == Recovery::dependent) {
    text = fmt::format("Not recoverable. Other weights give the same counts on {}.", doubtful);
  } else {
    text = fmt::format(
        "Not recoverable. In place of {}, pursuit prefers {}, which give the same counts for less.",
        doubtful, name_apart(result.cheaper, result.doubtful, labels));
  }
  return text +
         fmt::format(
             "\n{} of the {} groups lie in pieces that are proven recoverable. For the rest, count "
             "larger subsets if you can (a higher order), or go by each group's confidence.",
             result.certified, result.groups);
}

std::string overlap(const CheckResult& result, Labels labels) {
  if (result.theorem_4) return "Overlap: none, so Theorem 4 applies.";
  return fmt::format("Overlap: up to {}, as between {} and {}. {}", result.overlap,
                     name(result.overlapping[0], labels), name(result.overlapping[1], labels),
                     result.theorem_2
                         ? "Theorem 2 applies."
                         : "Theorems 2 (one size, overlap at most the order less 2) and 4 (no "
                           "overlap) do not apply; they are sufficient, not necessary.");
}

std::string irrepresentable(const CheckResult& result, Labels labels) {
  if (!result.irrepresentable) {
    return "Irrepresentable constant: none, as it needs independent groups.";
  }
  if (result.rival.members.empty()) {
    return result.search_complete ? "Irrepresentable constant: 0, as there is no rival."
                                  : "Irrepresentable constant: not computed.";
  }
  return fmt::format(
      "Irrepresentable constant: {}{:.6g}, from the rival {}. Under 1 is enough for recovery.",
      result.search_complete ? "" : "at least ", *result.irrepresentable,
      name(result.rival, labels));
}

std::string noise(const CheckResult& result) {
  if (!result.error_factor) {
    return "Noise: Theorem 3 gives no bound. It needs the constant times the number of groups to "
           "be under 1 in each piece; fewer sizes lower the constant.";
  }
  std::string text = fmt::format(
      "Noise: if each count is off by at most ε and you allow δ ≥ ε, the raw weights are off by at "
      "most {:.6g}·(ε + δ) in all (Theorem 3).",
      *result.error_factor);
  if (result.corollary_factor) {
    text += fmt::format(" With that one size, Corollary 2 gives {:.6g}·(ε + δ).",
                        *result.corollary_factor);
  }
  return text;
}

}  // namespace

std::string_view to_string(Recovery recovery) {
  constexpr std::array<std::string_view, 4> kNames{"unique", "undecided", "dependent",
                                                   "not_optimal"};
  return kNames.at(static_cast<std::size_t>(recovery));
}

std::string summarise(const CheckResult& result, Labels labels) {
  const std::string unseen =
      result.too_small == 0
          ? ""
          : fmt::format("\nGroups too small for any count to show, which cannot be recovered: {}.",
                        result.too_small);
  return fmt::format("{}{}\n\n{}\n{}\n{}", verdict(result, labels), unseen, overlap(result, labels),
                     irrepresentable(result, labels), noise(result));
}

}  // namespace coterie
