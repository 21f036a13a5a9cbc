#include "io/counts/counts_builder.hpp"

#include <fmt/format.h>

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

template <class Value>
std::vector<Value> gather(const std::vector<Value>& values, std::size_t width,
                          std::span<const SortItem> order) {
  constexpr std::size_t kAhead = 32;
  std::vector<Value> gathered(values.size());
  for (std::size_t i = 0; i < order.size(); ++i) {
    if (i + kAhead < order.size()) __builtin_prefetch(&values[order[i + kAhead].index * width]);
    for (std::size_t column = 0; column < width; ++column)
      gathered[i * width + column] = values[order[i].index * width + column];
  }
  return gathered;
}

}  // namespace

void CountsBuilder::fail(std::size_t position, std::string_view cause) const {
  throw InputError(fmt::format("{}, {} {}: {}", text_.name, place_, position, cause));
}

void CountsBuilder::check_weight(const std::optional<double>& weight, std::size_t position) {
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
  if (*weight < 0) {
    fail(position, fmt::format("the weight is {}, but a count cannot be negative", *weight));
  }
}

void CountsBuilder::reserve(std::size_t rows) {
  members_.reserve(rows * options_.order);
  weights_.reserve(rows);
  positions_.reserve(rows);
}

void CountsBuilder::add(std::span<const Member> members, const std::optional<double>& weight,
                        std::size_t position) {
  if (has_repeat(members)) {
    ++self_pairs_;
    return;
  }
  if (options_.weight != std::string_view("none")) {
    check_weight(weight, position);
    if (weight) weights_.push_back(*weight);
  }
  for (const Member member : members) members_.push_back(member);
  positions_.push_back(static_cast<std::uint32_t>(position));
}

void CountsBuilder::add_pair(Member first, Member second, std::optional<double> weight,
                             std::size_t position) {
  if (options_.order != 2) {
    text_.fail(fmt::format("this format holds pairs, but --order is {}", options_.order));
  }
  add(std::array{first, second}, weight, position);
}

std::span<Member> CountsBuilder::row(std::size_t index) {
  const std::size_t order = options_.order;
  return std::span(members_).subspan(index * order, order);
}

void CountsBuilder::sort_rows() {
  const std::size_t order = options_.order;
  sorted_.resize(positions_.size());
  reversed_.resize(positions_.size());
  for (std::uint32_t r = 0; r < sorted_.size(); ++r) {
    sorted_[r].index = r;
    const auto members = row(r);
    const auto [low, high] = std::minmax({members[0], members[1]});
    reversed_[r] = members[0] == high;
    members[0] = low;  // without a branch, which pairs would mispredict half of the time
    members[1] = high;
    if (order > 2) std::ranges::sort(members);
  }
  sort_by_words(sorted_, (order + 1) / 2, [&](std::size_t r, std::size_t i) {
    return std::uint64_t{row(r)[2 * i]} << 32U | row(r)[std::min(2 * i + 1, order - 1)];
  });
  members_ = gather(members_, order, sorted_);
  if (!weights_.empty()) weights_ = gather(weights_, 1, sorted_);
}

bool CountsBuilder::is_mirrored(Run run) const {
  if (options_.order != 2 || run.size() != 2) return false;
  // A computed matrix is symmetric only up to rounding.
  const double weight = weights_[run.begin];
  return reversed_[sorted_[run.begin].index] != reversed_[sorted_[run.begin + 1].index] &&
         std::abs(weight - weights_[run.begin + 1]) <= 1e-14 * std::abs(weight);
}

void CountsBuilder::refuse_repeat(Run run, const Counts& counts) {
  std::string names;
  for (const Member member : row(run.begin)) {
    names += (names.empty() ? "" : " and ") + excerpt(counts.labels[member]);
  }
  fail(positions_[sorted_[run.end - 1].index],
       fmt::format("{} have weight {} here and {} on {} {}{}. Combine repeats with --merge sum, "
                   "--merge max or --merge mean",
                   names, weights_[run.end - 1], weights_[run.begin], place_,
                   positions_[sorted_[run.begin].index],
                   is_mirrored(run) ? ", while other pairs are given only once" : ""));
}

double CountsBuilder::merged_weight(Run run) const {
  const auto size = static_cast<double>(run.size());
  if (weights_.empty()) return size;
  const auto weights = std::span(weights_).subspan(run.begin, run.size());
  if (options_.merge == Merge::refuse || options_.merge == Merge::max)
    return std::ranges::max(weights);
  std::vector<double> ascending(weights.begin(), weights.end());
  std::ranges::sort(ascending);  // so that the sum's rounding does not depend on the file's order
  const double sum = std::accumulate(ascending.begin(), ascending.end(), 0.0);
  if (!std::isfinite(sum))
    fail(positions_[sorted_[run.begin].index], "the weights are too large to add up");
  return options_.merge == Merge::sum ? sum : sum / size;
}

void CountsBuilder::merge_rows(Counts& counts) {
  const bool weighted = !weights_.empty() || options_.merge == Merge::sum;
  const bool strict = !weights_.empty() && options_.merge == Merge::refuse;
  std::optional<Run> mirrored;
  bool any_single = false;
  counts.members.reserve(members_.size());
  counts.weights.reserve(weights_.size());
  for (Run run; run.end < sorted_.size(); run.begin = run.end) {
    const auto members = row(run.end++);
    while (run.end < sorted_.size() && same_members(members, row(run.end))) ++run.end;
    if (has_repeat(members)) {  // two spellings of one name
      self_pairs_ += run.size();
      continue;
    }
    any_single |= run.size() == 1;
    if (strict && run.size() > 1) {
      if (!is_mirrored(run)) refuse_repeat(run, counts);
      mirrored = mirrored.value_or(run);
    }
    const double weight = merged_weight(run);
    if (weight == 0) continue;
    for (const Member member : members) counts.members.push_back(member);
    if (weighted) counts.weights.push_back(weight);
  }
  if (any_single && mirrored) refuse_repeat(*mirrored, counts);
  if (weighted) return;
  note("There are no weights, so each row means \"at least once\".");
  if (const std::size_t repeats = sorted_.size() - counts.rows(); repeats > 0) {
    note(fmt::format("Repeated rows, taken once: {}. --merge sum counts them.", repeats));
  }
}

CountsFile CountsBuilder::finish() && {
  Counts counts;
  counts.order = options_.order;
  if (const std::size_t joined = labels_.join_look_alikes(members_); joined > 0) {
    note(fmt::format("Names joined to one that looks exactly the same: {}.", joined));
  }
  counts.labels = labels_.renumber(members_);
  labels_ = {};  // the sort can reuse its memory
  sort_rows();
  merge_rows(counts);
  if (counts.members.empty()) {
    text_.fail("there are no counts above zero between different members");
  }
  if (self_pairs_ > 0) note(fmt::format("Self-pairs left out: {}.", self_pairs_));
  return {.counts = std::move(counts), .notes = std::move(notes_)};
}

}  // namespace coterie::io
