#include "io/label_index.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <utility>

#include "io/text/text.hpp"

namespace coterie::io {
namespace {

constexpr std::uint64_t kHashedKey = std::uint64_t{1} << 63U;

std::uint64_t key_of(std::string_view label) {
  if (label.size() > 7) return std::hash<std::string_view>()(label) | kHashedKey;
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

std::uint64_t first_eight_bytes(std::string_view key) {
  std::uint64_t prefix = 0;
  for (std::size_t i = 0; i < 8; ++i) {
    prefix = prefix << 8U | (i < key.size() ? static_cast<unsigned char>(key[i]) : 0U);
  }
  return prefix;
}

}  // namespace

std::size_t LabelIndex::find_slot(std::uint64_t key, std::string_view label) const {
  const std::size_t mask = slots_.size() - 1;
  const std::uint64_t mixed = (key ^ key >> 29U) * 0x9E3779B97F4A7C15U;
  for (std::size_t at = mixed >> std::countl_zero(mask);; at = (at + 1) & mask) {
    const Slot& slot = slots_[at];
    if (slot.key == 0) return at;
    if (slot.key == key && (key < kHashedKey || (*this)[slot.member] == label)) return at;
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
    slot = {.key = key, .member = static_cast<Member>(size())};
    letters_ += label;
    starts_.push_back(letters_.size());
  }
  return slot.member;
}

bool LabelIndex::contains(std::string_view label) const {
  return slots_[find_slot(key_of(label), label)].key != 0;
}

std::vector<std::string> LabelIndex::renumber(std::span<Member> members) const {
  std::vector<Member> numbers(size());
  for (const Member member : members) numbers[member] = 1;

  std::string keys;
  std::vector<std::size_t> key_starts(size() + 1);
  const auto key = [&](Member member) {
    return std::string_view(&keys[key_starts[member]], key_starts[member + 1] - key_starts[member]);
  };
  std::vector<Slot> used;
  used.reserve(size());
  for (Member member = 0; member < size(); ++member) {
    append_sort_key(keys, (*this)[member]);
    key_starts[member + 1] = keys.size();
    if (numbers[member] != 0) used.push_back({first_eight_bytes(key(member)), member});
  }
  std::ranges::sort(used, [&](const Slot& a, const Slot& b) {
    return a.key != b.key ? a.key < b.key : key(a.member) < key(b.member);
  });

  std::vector<std::string> labels;
  labels.reserve(used.size());
  for (const Slot& slot : used) {
    numbers[slot.member] = static_cast<Member>(labels.size());
    labels.emplace_back((*this)[slot.member]);
  }
  for (Member& member : members) member = numbers[member];
  return labels;
}

}  // namespace coterie::io
