#include "io/labels/label_index.hpp"

#include <array>
#include <bit>
#include <functional>
#include <utility>

#include "core/memory.hpp"
#include "coterie/error.hpp"
#include "coterie/io/file.hpp"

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

void LabelIndex::grow() {
  for (const Slot& slot : std::exchange(slots_, filled<Slot>(2 * slots_.size()))) {
    if (slot.key != 0) slots_[find_slot(slot.key, {})] = slot;
  }
}

Member LabelIndex::add(std::uint64_t key, std::string_view label) {
  if (3 * size() > 2 * slots_.size()) grow();
  Slot& slot = slots_[find_slot(key, label)];
  if (slot.key == 0) {
    if (letters_.size() + label.size() >= kMaxInputBytes) {
      throw InputError("the labels pass the limit of 4 GiB");
    }
    slot = {.key = key, .member = static_cast<Member>(size()), .start = starts_.back()};
    (letters_ += label) += '\0';
    starts_.push_back(static_cast<std::uint32_t>(letters_.size()));
  }
  return slot.member;
}

Member LabelIndex::add(std::string_view label) { return add(key_of(label), label); }

void LabelIndex::add(std::span<const std::string_view> labels, std::vector<Member>& numbers) {
  // A label's slot is asked for two steps before its turn, and its letters one step before.
  constexpr std::size_t kStep = 8;
  std::array<std::uint64_t, 4 * kStep> keys;
  const auto key = [&](std::size_t i) -> std::uint64_t& { return keys[i % keys.size()]; };
  for (std::size_t i = 0; i < labels.size() + (2 * kStep); ++i) {
    if (i < labels.size()) {
      key(i) = key_of(labels[i]);
      __builtin_prefetch(&slots_[home_of(key(i))]);
    }
    if (const std::size_t k = i - kStep; k < labels.size() && key(k) >= kHashedKey) {
      __builtin_prefetch(&letters_[slots_[home_of(key(k))].start]);
    }
    if (const std::size_t k = i - (2 * kStep); k < labels.size()) {
      numbers.push_back(add(key(k), labels[k]));
    }
  }
}

std::optional<Member> LabelIndex::find(std::string_view label) const {
  const Slot& slot = slots_[find_slot(key_of(label), label)];
  return slot.key != 0 ? std::optional(slot.member) : std::nullopt;
}

}  // namespace coterie::io
