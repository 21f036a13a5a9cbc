#include "io/label_index.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <map>
#include <numeric>
#include <utility>

#include "coterie/error.hpp"
#include "io/radix_sort.hpp"
#include "io/text/appearance.hpp"
#include "io/text/text.hpp"

namespace coterie::io {
namespace {

constexpr std::size_t kMaxKeyBytes = 7;
constexpr std::uint64_t kHashedKey = std::uint64_t{1} << 63U;

std::uint64_t key_of(std::string_view label) {
  if (label.size() > kMaxKeyBytes) return std::hash<std::string_view>()(label) | kHashedKey;
  std::uint64_t key = 1;
  for (const char c : label) key = key << 8U | static_cast<unsigned char>(c);
  return key;
}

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

std::uint64_t eight_bytes(std::string_view key, std::size_t from) {
  std::uint64_t word = 0;
  for (std::size_t i = from; i < from + 8; ++i) {
    word = word << 8U | (i < key.size() ? static_cast<unsigned char>(key[i]) : 0U);
  }
  return word;
}

}  // namespace

std::size_t LabelIndex::home_of(std::uint64_t key) const {
  return (key ^ key >> 29U) * 0x9E3779B97F4A7C15U >> std::countl_zero(slots_.size() - 1);
}

std::size_t LabelIndex::find_slot(std::uint64_t key, std::string_view label) const {
  for (std::size_t at = home_of(key);; at = (at + 1) & (slots_.size() - 1)) {
    const Slot& slot = slots_[at];
    if (slot.key == 0) return at;
    if (slot.key == key && (key < kHashedKey || label == &letters_[slot.start])) return at;
  }
}

void LabelIndex::prefetch(std::span<const std::string_view> labels) const {
  for (const std::string_view label : labels) __builtin_prefetch(&slots_[home_of(key_of(label))]);
  for (const std::string_view label : labels) {
    if (label.size() > kMaxKeyBytes)
      __builtin_prefetch(&letters_[slots_[home_of(key_of(label))].start]);
  }
}

void LabelIndex::grow() {
  for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
    if (slot.key != 0) slots_[find_slot(slot.key, {})] = slot;
  }
}

Member LabelIndex::add(std::string_view label) {
  if (3 * size() > 2 * slots_.size()) grow();
  const std::uint64_t key = key_of(label);
  Slot& slot = slots_[find_slot(key, label)];
  if (slot.key == 0) {
    if (letters_.size() + label.size() >= kMaxInputBytes)
      throw InputError("the labels pass the limit of 4 GiB");
    slot = {.key = key, .member = static_cast<Member>(size()), .start = starts_.back()};
    (letters_ += label) += '\0';
    starts_.push_back(static_cast<std::uint32_t>(letters_.size()));
  }
  return slot.member;
}

bool LabelIndex::contains(std::string_view label) const {
  return slots_[find_slot(key_of(label), label)].key != 0;
}

std::size_t LabelIndex::join_look_alikes(std::span<Member> members) const {
  std::map<std::string, std::vector<Member>> unusual;  // by appearance
  for (Member member = 0; member < size(); ++member) {
    const std::string_view label = (*this)[member];
    if (std::ranges::all_of(label, is_ascii)) continue;
    if (auto plain = appearance_of(label); plain != label)
      unusual[std::move(plain)].push_back(member);
  }
  if (unusual.empty()) return 0;
  std::vector<Member> chosen(size());
  std::iota(chosen.begin(), chosen.end(), 0);
  std::size_t joined = 0;
  for (const auto& [plain, spellings] : unusual) {
    const Slot& slot = slots_[find_slot(key_of(plain), plain)];
    const auto least = std::ranges::min(spellings, {}, [this](Member m) { return (*this)[m]; });
    for (const Member member : spellings) chosen[member] = slot.key != 0 ? slot.member : least;
    joined += spellings.size() - (slot.key != 0 ? 0 : 1);
  }
  for (Member& member : members) member = chosen[member];
  return joined;
}

std::vector<std::string> LabelIndex::renumber(std::span<Member> members) const {
  std::vector<Member> numbers(size());
  for (const Member member : members) numbers[member] = 1;

  std::string keys;
  std::vector<std::size_t> key_starts(size() + 1);
  const auto key = [&](Member member) {
    return std::string_view(&keys[key_starts[member]], key_starts[member + 1] - key_starts[member]);
  };
  keys.reserve(letters_.size());
  std::vector<SortItem> used;
  used.reserve(size());
  std::size_t longest = 0;
  for (Member member = 0; member < size(); ++member) {
    append_sort_key(keys, (*this)[member]);
    key_starts[member + 1] = keys.size();
    longest = std::max(longest, key(member).size());
    if (numbers[member] != 0) used.push_back({.index = member});
  }
  sort_by_words(used, (longest + 7) / 8,
                [&](Member member, std::size_t i) { return eight_bytes(key(member), 8 * i); });

  for (Member rank = 0; rank < used.size(); ++rank) numbers[used[rank].index] = rank;
  std::vector<std::string> labels;
  labels.reserve(used.size());
  for (const SortItem& item : used) labels.emplace_back((*this)[item.index]);
  for (Member& member : members) member = numbers[member];
  return labels;
}

}  // namespace coterie::io
