#include "io/counts/counts_builder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "coterie/error.hpp"

namespace coterie::io {
namespace {

bool has_repeat(std::span<const Member> members) {
  for (std::size_t i = 1; i < members.size(); ++i) {
    for (std::size_t k = 0; k < i; ++k) {
      if (members[i] == members[k]) return true;
    }
  }
  return false;
}

/// Quicker on two or three members than the call to memcmp that std::equal makes.
bool same_members(std::span<const Member> a, std::span<const Member> b) {
  return std::ranges::mismatch(a, b).in1 == a.end();
}

}  // namespace

void CountsBuilder::fail(std::size_t position, std::string_view cause) const {
  throw InputError(fmt::format("{}, {} {}: {}", text_.name, place_, position, cause));
}

void CountsBuilder::check_weight(std::optional<double> weight, std::size_t position) {
  if (!positions_.empty() && weight.has_value() == weights_.empty()) {
    const std::size_t first = positions_.front();
    fail(weight ? first : position,
         fmt::format("there is no weight, but {} {} has one. Give every row a weight, or ignore "
                     "them all with --weight none",
                     place_, weight ? position : first));
  }
  if (!weight) return;
  if (!std::isfinite(*weight)) {
    fail(position, fmt::format("the weight is {}, but must be a finite number", *weight));
  }
  if (*weight < 0 && !options_.allow_negative) {
    fail(position, fmt::format("the weight is {}, but a count cannot be negative", *weight));
  }
}

void CountsBuilder::add(std::span<const Member> members, std::optional<double> weight,
                        std::size_t position) {
  if (has_repeat(members)) {
    ++self_pairs_;
    return;
  }
  if (options_.weight == std::string_view("none")) weight.reset();
  check_weight(weight, position);
  for (const Member member : members) members_.push_back(member);
  if (weight) weights_.push_back(*weight);
  positions_.push_back(static_cast<std::uint32_t>(position));
}

void CountsBuilder::add_pair(Member first, Member second, std::optional<double> weight,
                             std::size_t position) {
  if (options_.order != 2) {
    text_.fail(fmt::format("this format holds pairs, but --order is {}", options_.order));
  }
  add(std::array{first, second}, weight, position);
}

std::span<const Member> CountsBuilder::row(RowNumber number) const {
  const std::size_t order = options_.order;
  return std::span(members_).subspan(number * order, order);
}

/// Sorts each row, then the rows: into a bucket for each first member, and within the buckets.
std::vector<CountsBuilder::RowNumber> CountsBuilder::sort_rows(std::size_t label_count) {
  const std::size_t order = options_.order;
  const auto rows = static_cast<RowNumber>(positions_.size());
  std::vector<RowNumber> next(label_count + 1);
  reversed_.resize(rows);
  for (RowNumber r = 0; r < rows; ++r) {
    const auto members = std::span(members_).subspan(r * order, order);
    if (!std::ranges::is_sorted(members)) {
      reversed_[r] = true;
      std::ranges::sort(members);
    }
    ++next[members[0] + 1];
  }
  std::partial_sum(next.begin(), next.end(), next.begin());
  std::vector<RowNumber> sorted(rows);
  for (RowNumber r = 0; r < rows; ++r) sorted[next[row(r)[0]]++] = r;

  const auto before = [&](RowNumber a, RowNumber b) {
    const auto [in_a, in_b] = std::ranges::mismatch(row(a), row(b));
    return in_a == row(a).end() ? a < b : *in_a < *in_b;
  };
  for (std::size_t first = 0; first < label_count; ++first) {
    const RowNumber begin = first == 0 ? 0 : next[first - 1];
    std::sort(sorted.begin() + begin, sorted.begin() + next[first], before);
  }
  return sorted;
}

bool CountsBuilder::is_mirrored(std::span<const RowNumber> rows) const {
  if (options_.order != 2 || rows.size() != 2) return false;
  // A computed matrix is symmetric only up to rounding.
  const double weight = weights_[rows[0]];
  return reversed_[rows[0]] != reversed_[rows[1]] &&
         std::abs(weight - weights_[rows[1]]) <= 1e-14 * std::abs(weight);
}

double CountsBuilder::merged_weight(std::span<const RowNumber> rows) const {
  const auto size = static_cast<double>(rows.size());
  if (weights_.empty()) return size;
  if (rows.size() == 1) return weights_[rows[0]];
  std::vector<double> weights;
  for (const RowNumber r : rows) weights.push_back(weights_[r]);
  std::ranges::sort(weights);  // so that the sum's rounding does not depend on the file's order
  if (options_.merge == Merge::refuse || options_.merge == Merge::max) return weights.back();
  const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
  if (!std::isfinite(sum)) fail(positions_[rows[0]], "the weights are too large to add up");
  return options_.merge == Merge::sum ? sum : sum / size;
}

void CountsBuilder::refuse_repeat(std::span<const RowNumber> rows, const Counts& counts) const {
  std::string names;
  for (const Member member : row(rows[0])) {
    names += (names.empty() ? "" : " and ") + excerpt(counts.labels[member]);
  }
  fail(positions_[rows.back()],
       fmt::format("{} have weight {} here and {} on {} {}{}. Combine repeats with --merge sum, "
                   "--merge max or --merge mean",
                   names, weights_[rows.back()], weights_[rows[0]], place_, positions_[rows[0]],
                   is_mirrored(rows) ? ", while other pairs are given only once" : ""));
}

void CountsBuilder::merge_rows(std::span<const RowNumber> sorted, Counts& counts) {
  const bool weighted = !weights_.empty() || options_.merge == Merge::sum;
  const bool strict = !weights_.empty() && options_.merge == Merge::refuse;
  std::span<const RowNumber> first_mirrored;
  bool any_single = false;
  std::size_t repeats = 0;
  counts.members.reserve(members_.size());
  counts.weights.reserve(weights_.size());
  for (std::size_t begin = 0, end = 0; begin < sorted.size(); begin = end) {
    const auto members = row(sorted[begin]);
    end = begin + 1;
    while (end < sorted.size() && same_members(members, row(sorted[end]))) ++end;
    repeats += end - begin - 1;
    const auto rows = sorted.subspan(begin, end - begin);
    any_single |= rows.size() == 1;
    if (strict && rows.size() > 1) {
      if (!is_mirrored(rows)) refuse_repeat(rows, counts);
      if (first_mirrored.empty()) first_mirrored = rows;
    }
    const double weight = merged_weight(rows);
    if (weight == 0) continue;
    for (const Member member : members) counts.members.push_back(member);
    if (weighted) counts.weights.push_back(weight);
  }
  if (any_single && !first_mirrored.empty()) refuse_repeat(first_mirrored, counts);
  if (repeats > 0 && options_.merge == Merge::refuse && !weighted) {
    note(fmt::format("Repeated rows, taken once: {}. --merge sum counts them.", repeats));
  }
  if (!weighted) note("There are no weights, so each row means \"at least once\".");
}

CountsFile CountsBuilder::finish() && {
  Counts counts;
  counts.order = options_.order;
  counts.labels = labels_.renumber(members_);
  merge_rows(sort_rows(counts.labels.size()), counts);
  if (counts.members.empty()) {
    text_.fail("there are no counts above zero between different members");
  }
  if (self_pairs_ > 0) note(fmt::format("Self-pairs left out: {}.", self_pairs_));
  return {.counts = std::move(counts), .notes = std::move(notes_)};
}

}  // namespace coterie::io
