#include "io/counts/merge_rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

#include "core/map_blocks.hpp"
#include "core/memory.hpp"
#include "core/parallel.hpp"
#include "core/sorted_keys.hpp"
#include "io/text/text.hpp"

namespace coterie::io {
namespace {

constexpr std::size_t kRowsPerTask = 16'384;

using Entry = SortedKeys::Entry;
/// Rows that name the same subset, in the order of the file.
using Run = std::span<const Entry>;

/// Sorts the members of each row, and returns for each whether it began with the greater of two.
std::vector<std::uint8_t> sort_within_rows(RowList& list, std::size_t order) {
  std::vector<std::uint8_t> reversed(list.size());
  for_each_index(list.size(), kRowsPerTask, [&](std::size_t row) {
    const auto members = std::span(list.members).subspan(row * order, order);
    const auto [low, high] = std::minmax({members[0], members[1]});
    reversed[row] = members[0] == high ? 1 : 0;
    members[0] = low;  // without a branch, which pairs would mispredict half of the time
    members[1] = high;
    if (order > 2) std::ranges::sort(members);
  });
  return reversed;
}

/// Removes the rows that have a member twice.
void drop_marked(Counts& counts) {
  std::size_t kept = 0;
  for (std::size_t row = 0; row < counts.rows(); ++row) {
    if (has_repeat(counts.row(row))) continue;
    for (int i = 0; i < counts.order; ++i) {
      counts.members[(kept * counts.order) + i] = counts.row(row)[i];
    }
    if (!counts.weights.empty()) counts.weights[kept] = counts.weights[row];
    ++kept;
  }
  counts.members.resize(kept * counts.order);
  if (!counts.weights.empty()) counts.weights.resize(kept);
}

/// What was met among some runs.
struct Tally {
  std::size_t self_pairs = 0;
  bool any_marked = false;
  bool any_single = false;
  Run first_mirrored;

  void add(const Tally& later) {
    self_pairs += later.self_pairs;
    any_marked |= later.any_marked;
    any_single |= later.any_single;
    if (first_mirrored.empty()) first_mirrored = later.first_mirrored;
  }
};

class Merger {
 public:
  Merger(std::span<RowList> lists, Merge merge, const RowSource& source, Counts& counts)
      : lists_(lists),
        merge_(merge),
        source_(source),
        counts_(counts),
        order_(counts.order),
        weighted_(std::ranges::any_of(lists, [](auto& list) { return !list.weights.empty(); })) {}

  std::size_t merge() {
    for (RowList& list : lists_) reversed_.push_back(sort_within_rows(list, order_));
    const SortedKeys runs(lists_, &RowList::size, [&](auto& list, std::size_t row, auto depth) {
      return word_of(members(list, row), depth);
    });
    enlarge(counts_.members, runs.size() * order_);
    if (weighted_ || merge_ == Merge::sum) enlarge(counts_.weights, runs.size());
    const auto merge_block = [&](auto begin, auto end) { return merge_runs(runs, begin, end); };
    Tally total;
    for (const Tally& tally : map_blocks(runs.size(), kRowsPerTask, merge_block)) total.add(tally);
    if (total.any_single && !total.first_mirrored.empty()) refuse_repeat(total.first_mirrored);
    if (total.any_marked) drop_marked(counts_);
    return total.self_pairs;
  }

 private:
  [[nodiscard]] std::span<const Member> members(const RowList& list, std::size_t row) const {
    return std::span(list.members).subspan(row * order_, order_);
  }
  [[nodiscard]] std::span<const Member> members(Run run) const {
    return members(lists_[run[0].list], run[0].index);
  }
  [[nodiscard]] double weight(const Entry& row) const {
    return lists_[row.list].weights[row.index];
  }
  [[nodiscard]] std::size_t position(const Entry& row) const {
    return lists_[row.list].positions[row.index];
  }

  [[nodiscard]] bool is_mirrored(Run run) const {
    if (order_ != 2 || run.size() != 2) return false;
    // A computed matrix is symmetric only up to rounding.
    return reversed_[run[0].list][run[0].index] != reversed_[run[1].list][run[1].index] &&
           std::abs(weight(run[0]) - weight(run[1])) <= 1e-14 * weight(run[0]);
  }

  [[noreturn]] void refuse_repeat(Run run) const {
    std::string names;
    for (const Member member : members(run)) {
      names += (names.empty() ? "" : " and ") + excerpt(counts_.labels[member]);
    }
    source_.fail(
        position(run.back()),
        fmt::format("{} have weight {} here and {} on {} {}{}. Combine repeats with --merge sum, "
                    "--merge max or --merge mean",
                    names, weight(run.back()), weight(run[0]), source_.place, position(run[0]),
                    is_mirrored(run) ? ", while other pairs are given only once" : ""));
  }

  [[nodiscard]] double merged_weight(Run run) const {
    const auto size = static_cast<double>(run.size());
    if (!weighted_) return size;
    const auto weight_of = [this](const Entry& row) { return weight(row); };
    if (run.size() == 1 || merge_ == Merge::refuse || merge_ == Merge::max) {
      return weight(std::ranges::max(run, {}, weight_of));
    }
    std::vector<double> ascending(run.size());
    std::ranges::transform(run, ascending.begin(), weight_of);
    std::ranges::sort(ascending);  // so that the sum's rounding does not depend on the file's order
    const double sum = std::accumulate(ascending.begin(), ascending.end(), 0.0);
    if (!std::isfinite(sum)) source_.fail(position(run[0]), "the weights are too large to add up");
    return merge_ == Merge::sum ? sum : sum / size;
  }

  /// Fills a row of the counts for each run. One to drop is marked by leaving its members 0.
  Tally merge_runs(const SortedKeys& runs, std::size_t begin, std::size_t end) {
    constexpr std::size_t kAhead = 16;
    Tally tally;
    for (std::size_t row = begin; row < end; ++row) {
      const Run coming = runs[std::min(row + kAhead, end - 1)];
      __builtin_prefetch(members(coming).data());
      if (weighted_) __builtin_prefetch(&lists_[coming[0].list].weights[coming[0].index]);

      const Run run = runs[row];
      const bool self_pair = has_repeat(members(run));  // two spellings of one name
      tally.self_pairs += self_pair ? run.size() : 0;
      tally.any_single |= !self_pair && run.size() == 1;
      if (!self_pair && run.size() > 1 && weighted_ && merge_ == Merge::refuse) {
        if (!is_mirrored(run)) refuse_repeat(run);
        if (tally.first_mirrored.empty()) tally.first_mirrored = run;
      }
      const double count = self_pair ? 0 : merged_weight(run);
      tally.any_marked |= count == 0;
      if (count == 0) continue;
      for (std::size_t i = 0; i < order_; ++i) {
        counts_.members[(row * order_) + i] = members(run)[i];
      }
      if (!counts_.weights.empty()) counts_.weights[row] = count;
    }
    return tally;
  }

  std::span<RowList> lists_;
  Merge merge_;
  const RowSource& source_;
  Counts& counts_;
  std::size_t order_;
  bool weighted_;
  std::vector<std::vector<std::uint8_t>> reversed_;  ///< By list.
};

}  // namespace

std::size_t merge_rows(std::span<RowList> lists, Merge merge, const RowSource& source,
                       Counts& counts) {
  return Merger(lists, merge, source, counts).merge();
}

}  // namespace coterie::io
