#include "core/sorted_keys.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>
#include <utility>

#include "core/map_blocks.hpp"
#include "core/memory.hpp"
#include "core/parallel.hpp"
#include "coterie/error.hpp"

namespace coterie {
namespace {

using Entry = SortedKeys::Entry;
using Entries = std::span<Entry>;

constexpr std::size_t kEntriesPerTask = 32'768;
constexpr std::size_t kFewEntries = 24;
constexpr int kMaxDigitBits = 11;

/// Calls work(slice, its number) in parallel.
template <class Work>
void for_each_slice(Entries entries, const Work& work) {
  const auto on_block = [&](std::size_t begin, std::size_t end) {
    work(entries.subspan(begin, end - begin), begin / kEntriesPerTask);
  };
  for_each_block(entries.size(), kEntriesPerTask, std::cref(on_block));
}

void insertion_sort(Entries entries) {
  for (std::size_t i = 1; i < entries.size(); ++i) {
    const Entry entry = entries[i];
    std::size_t at = i;
    for (; at > 0 && entries[at - 1].bits > entry.bits; --at) entries[at] = entries[at - 1];
    entries[at] = entry;
  }
}

/// Copies the entries to `sorted` by the highest bits in which they differ. Returns where the
/// bucket of each such digit starts, and where the last ends.
std::vector<std::uint32_t> distribute(Entries entries, Entries sorted) {
  std::uint64_t varying = 0;
  for (const Entry& entry : entries) varying |= entry.bits ^ entries[0].bits;
  const int bits = std::min<int>(kMaxDigitBits, std::bit_width(entries.size()) - 1);
  const int shift = std::max(static_cast<int>(std::bit_width(varying)) - bits, 0);
  const std::size_t digits = std::size_t{1} << bits;
  const auto digit = [=](const Entry& entry) { return entry.bits >> shift & (digits - 1); };

  // For each slice and digit: how many entries have it, and then where the next of them goes.
  std::vector<std::uint32_t> next((1 + (entries.size() / kEntriesPerTask)) * digits);
  for_each_slice(entries, [&](Entries slice, std::size_t number) {
    for (const Entry& entry : slice) ++next[(number * digits) + digit(entry)];
  });
  std::vector<std::uint32_t> starts(digits + 1);
  for (std::uint32_t value = 0, total = 0; value < digits; starts[++value] = total) {
    for (std::size_t i = value; i < next.size(); i += digits) {
      total += std::exchange(next[i], total);
    }
  }
  for_each_slice(entries, [&](Entries slice, std::size_t number) {
    for (const Entry& entry : slice) sorted[next[(number * digits) + digit(entry)]++] = entry;
  });
  return starts;
}

/// A stable sort by `bits`, from the most significant digit down, so that it soon works in cache.
void radix_sort(Entries entries, Entries spare) {
  if (entries.size() <= kFewEntries) {
    insertion_sort(entries);
    return;
  }
  if (std::ranges::is_sorted(entries, {}, &Entry::bits)) return;
  const std::vector<std::uint32_t> starts = distribute(entries, spare);
  const std::size_t digits = starts.size() - 1;
  for_each_index(digits, entries.size() > kEntriesPerTask ? 1 : digits, [&](std::size_t digit) {
    const std::size_t size = starts[digit + 1] - starts[digit];
    const Entries bucket = entries.subspan(starts[digit], size);
    const Entries filled = spare.subspan(starts[digit], size);
    std::ranges::copy(filled, bucket.begin());
    radix_sort(bucket, filled);
  });
}

/// Marks the repeats among entries sorted by a word, and lists those that a later word may part.
void find_ties(Entries entries, std::vector<Entries>& ties) {
  for (std::size_t begin = 0, end = 0; begin < entries.size(); begin = end) {
    bool more = false;
    for (; end < entries.size() && entries[end].bits == entries[begin].bits; ++end) {
      entries[end].repeats = end > begin;
      more |= entries[end].more;
    }
    if (more && end - begin > 1) ties.push_back(entries.subspan(begin, end - begin));
  }
}

void sort_by_words(Entries all, const SortedKeys::Fetch& fetch) {
  constexpr std::size_t kTasks = 256;
  const auto spare = std::make_unique_for_overwrite<Entry[]>(all.size());
  std::vector<Entries> ties = {all};
  for (std::size_t depth = 0; !ties.empty(); ++depth) {
    const auto left =
        map_blocks(ties.size(), 64 + (ties.size() / kTasks), [&](auto begin, auto end) {
          std::vector<Entries> still_tied;
          for (const Entries tied : std::span(ties).subspan(begin, end - begin)) {
            for_each_slice(tied, [&](Entries slice, std::size_t) { fetch(slice, depth); });
            radix_sort(tied, {spare.get() + (tied.data() - all.data()), tied.size()});
            find_ties(tied, still_tied);
          }
          return still_tied;
        });
    ties.clear();
    for (const auto& some : left) ties.insert(ties.end(), some.begin(), some.end());
  }
}

}  // namespace

void SortedKeys::sort(std::span<const std::size_t> sizes, const Fetch& fetch) {
  const std::size_t total = std::reduce(sizes.begin(), sizes.end());
  if (total > std::numeric_limits<std::uint32_t>::max()) {
    throw InputError("the data passes the limit of 2³² rows");
  }
  entries_ = std::make_unique_for_overwrite<Entry[]>(total);
  map_pages(entries_.get(), total * sizeof(Entry));
  Entries rest(entries_.get(), total);
  for (std::size_t list = 0; list < sizes.size(); rest = rest.subspan(sizes[list++])) {
    for_each_index(sizes[list], kEntriesPerTask, [&](std::size_t index) {
      rest[index] = {.index = static_cast<std::uint32_t>(index),
                     .list = static_cast<std::uint16_t>(list)};
    });
  }
  sort_by_words({entries_.get(), total}, fetch);
  starts_.reserve(total + 1);
  for (std::uint32_t i = 0; i < total; ++i) {
    if (!entries_[i].repeats) starts_.push_back(i);
  }
  starts_.push_back(static_cast<std::uint32_t>(total));
}

}  // namespace coterie
