#include "io/labels/unite_labels.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <numeric>
#include <utility>

#include "core/map_blocks.hpp"
#include "core/memory.hpp"
#include "core/parallel.hpp"
#include "core/sorted_keys.hpp"
#include "io/text/appearance.hpp"
#include "io/text/text.hpp"

namespace coterie::io {
namespace {

constexpr std::size_t kLabelsPerTask = 8192;

/// Appends bytes whose plain order is the label's natural order: each run of digits follows its
/// length. Different labels get different bytes.
void append_sort_key(std::string& keys, std::string_view label) {
  for (std::size_t i = 0; i < label.size(); ++i) {
    if (is_digit(label[i]) && (i == 0 || !is_digit(label[i - 1]))) {
      const auto rest = label.substr(i);
      auto length = std::ranges::find_if_not(rest, is_digit) - rest.begin();
      for (; length >= 9; length -= 9) keys += '9';
      keys += static_cast<char>('0' + length);
    }
    keys += label[i];
  }
}

std::string sort_key(std::string_view label) {
  std::string key;
  append_sort_key(key, label);
  return key;
}

/// What is known of each label of a part.
struct PartLabels {
  std::string keys;
  std::vector<std::size_t> key_starts = {0};
  std::vector<std::uint8_t> used;
  std::vector<Member> numbers;

  explicit PartLabels(const LabelledMembers& part)
      : used(part.labels.size()), numbers(part.labels.size()) {
    key_starts.reserve(size() + 1);
    for (Member member = 0; member < size(); ++member) {
      append_sort_key(keys, part.labels[member]);
      key_starts.push_back(keys.size());
    }
    for (const Member member : part.members) used[member] = 1;
  }

  [[nodiscard]] std::size_t size() const { return numbers.size(); }
  [[nodiscard]] Word word(Member member, std::size_t depth) const {
    const std::size_t start = key_starts[member];
    return word_of(std::string_view(keys).substr(start, key_starts[member + 1] - start), depth);
  }
};

/// Numbers every distinct label by its place in natural order.
UnitedLabels rank_labels(std::span<LabelledMembers* const> parts, std::span<PartLabels> known) {
  const SortedKeys sorted(known, &PartLabels::size, std::mem_fn(&PartLabels::word));
  UnitedLabels united{.labels = filled<std::string>(sorted.size()),
                      .origin = std::vector<Member>(sorted.size())};
  for_each_index(sorted.size(), kLabelsPerTask, [&](Member rank) {
    for (const auto& entry : sorted[rank]) known[entry.list].numbers[entry.index] = rank;
    const auto& first = sorted[rank].front();
    united.labels[rank] = parts[first.list]->labels[first.index];
    united.origin[rank] = first.index;
  });
  return united;
}

/// The labels that are not spelled plainly, by their appearance.
std::map<std::string, std::vector<Member>> find_unusual(std::span<const std::string> labels) {
  auto by_block = map_blocks(labels.size(), kLabelsPerTask, [&](Member begin, Member end) {
    std::vector<std::pair<std::string, Member>> found;
    for (Member member = begin; member < end; ++member) {
      const std::string& label = labels[member];
      if (std::ranges::all_of(label, [](char c) { return is_ascii(c); })) continue;
      if (auto plain = appearance_of(label); plain != label) found.emplace_back(plain, member);
    }
    return found;
  });
  std::map<std::string, std::vector<Member>> unusual;
  for (const auto& found : by_block) {
    for (const auto& [plain, member] : found) unusual[plain].push_back(member);
  }
  return unusual;
}

void renumber(std::span<Member> members, std::span<const Member> numbers) {
  for_each_index(members.size(), 8 * kLabelsPerTask,
                 [&](std::size_t i) { members[i] = numbers[members[i]]; });
}

/// Gives labels that look the same one number, and returns how many gave way.
std::size_t join_look_alikes(std::span<const std::string> labels, std::span<PartLabels> known) {
  const auto unusual = find_unusual(labels);
  if (unusual.empty()) return 0;
  std::vector<Member> chosen(labels.size());
  std::iota(chosen.begin(), chosen.end(), 0);
  std::size_t joined = 0;
  for (const auto& [plain, spellings] : unusual) {
    const auto found = std::ranges::lower_bound(labels, sort_key(plain), {}, sort_key);
    const bool occurs = found != labels.end() && *found == plain;
    const Member least = std::ranges::min(spellings, {}, [&](Member m) { return labels[m]; });
    for (const Member member : spellings) chosen[member] = occurs ? found - labels.begin() : least;
    joined += spellings.size() - (occurs ? 0 : 1);
  }
  for (PartLabels& part : known) renumber(part.numbers, chosen);
  return joined;
}

void drop_unused(UnitedLabels& united, std::span<PartLabels> known) {
  const auto all_used = [](const PartLabels& part) {
    return std::ranges::count(part.used, 0) == 0;
  };
  if (united.joined == 0 && std::ranges::all_of(known, all_used)) return;
  std::vector<Member> numbers(united.labels.size());
  for (const PartLabels& part : known) {
    for (Member member = 0; member < part.size(); ++member) {
      numbers[part.numbers[member]] |= part.used[member];
    }
  }
  Member kept = 0;
  for (Member member = 0; member < numbers.size(); ++member) {
    if (std::exchange(numbers[member], kept) == 0) continue;
    united.labels[kept].swap(united.labels[member]);
    united.origin[kept++] = united.origin[member];
  }
  united.labels.resize(kept);
  united.origin.resize(kept);
  for (PartLabels& part : known) renumber(part.numbers, numbers);
}

}  // namespace

UnitedLabels unite_labels(std::span<LabelledMembers* const> parts) {
  auto known = map_blocks(parts.size(), 1, [&](auto i, auto) { return PartLabels(*parts[i]); });
  UnitedLabels united = rank_labels(parts, known);
  united.joined = join_look_alikes(united.labels, known);
  drop_unused(united, known);
  for_each_index(parts.size(), 1, [&](std::size_t i) {
    parts[i]->labels = {};
    renumber(parts[i]->members, known[i].numbers);
  });
  return united;
}

}  // namespace coterie::io
