#include "io/counts/counts_builder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "coterie/error.hpp"
#include "io/counts/merge_rows.hpp"

namespace coterie::io {

void RowSource::fail(std::size_t position, std::string_view cause) const {
  throw InputError(fmt::format("{}, {} {}: {}", name, place, position, cause));
}

void CountsBuilder::check_alike(bool weighted, std::size_t position) {
  if (!first_position_) {
    first_position_ = position;
    weighted_ = weighted;
  }
  if (weighted == weighted_) return;
  fail(weighted ? *first_position_ : position,
       fmt::format("there is no weight, but {} {} has one. Give every row a weight, or ignore "
                   "them all with --weight none",
                   source_.place, weighted ? position : *first_position_));
}

void CountsBuilder::add_weight(const std::optional<double>& weight, std::size_t position) {
  const bool weighted = weight && options_.weight != std::string_view("none");
  if (!first_position_ || weighted != weighted_) check_alike(weighted, position);
  lists_[0].positions.push_back(static_cast<std::uint32_t>(position));
  if (!weighted) return;
  if (!std::isfinite(*weight)) {
    fail(position, fmt::format("the weight is {}, but must be a finite number", *weight));
  }
  if (*weight < 0) {
    fail(position, fmt::format("the weight is {}, but a count cannot be negative", *weight));
  }
  lists_[0].weights.push_back(*weight);
}

void CountsBuilder::reserve(std::size_t rows) {
  lists_[0].members.reserve(rows * options_.order);
  lists_[0].weights.reserve(rows);
  lists_[0].positions.reserve(rows);
}

void CountsBuilder::add(std::span<const Member> members, const std::optional<double>& weight,
                        std::size_t position) {
  if (has_repeat(members)) {
    ++self_pairs_;
    return;
  }
  add_weight(weight, position);
  for (const Member member : members) lists_[0].members.push_back(member);
}

void CountsBuilder::add(std::span<const std::string_view> labels,
                        const std::optional<double>& weight, std::size_t position) {
  constexpr std::size_t kBatch = 512;
  if (has_repeat(labels)) {
    ++self_pairs_;
    return;
  }
  add_weight(weight, position);
  for (const std::string_view label : labels) waiting_labels_.push_back(label);
  if (waiting_labels_.size() >= kBatch) number_labels();
}

void CountsBuilder::number_labels() {
  labels().add(waiting_labels_, lists_[0].members);
  waiting_labels_.clear();
}

void CountsBuilder::add_pair(Member first, Member second, std::optional<double> weight,
                             std::size_t position) {
  if (options_.order != 2) {
    Text{.name = source_.name}.fail(
        fmt::format("this format holds pairs, but --order is {}", options_.order));
  }
  add(std::array{first, second}, weight, position);
}

void CountsBuilder::append(CountsBuilder&& later) {
  if (later.first_position_) check_alike(later.weighted_, *later.first_position_);
  std::ranges::move(later.lists_, std::back_inserter(lists_));
  self_pairs_ += later.self_pairs_;
}

std::size_t CountsBuilder::rows_with(std::string_view label) const {
  std::size_t rows = 0;
  for (const RowList& list : lists_) {
    if (const auto member = list.labels.find(label)) {
      rows += std::ranges::count(list.members, *member);
    }
  }
  return rows;
}

Tidied<CountsFile> CountsBuilder::finish_with_origin() && {
  std::vector<LabelledMembers*> parts;
  std::size_t rows = 0;
  for (RowList& list : lists_) {
    parts.push_back(&list);
    rows += list.size();
  }
  auto [labels, origin, joined] = unite_labels(parts);
  Counts counts{.labels = std::move(labels), .order = options_.order};
  self_pairs_ += merge_rows(lists_, options_.merge, source_, counts);
  if (counts.members.empty()) {
    Text{.name = source_.name}.fail("there are no counts above zero between different members");
  }
  if (joined > 0) note(fmt::format("Names joined to one that looks exactly the same: {}.", joined));
  if (counts.weights.empty()) note("There are no weights, so each row means \"at least once\".");
  if (const std::size_t repeats = rows - counts.rows(); counts.weights.empty() && repeats > 0) {
    note(fmt::format("Repeated rows, taken once: {}. --merge sum counts them.", repeats));
  }
  if (self_pairs_ > 0) note(fmt::format("Self-pairs left out: {}.", self_pairs_));
  return {.data = {.counts = std::move(counts), .notes = std::move(notes_)},
          .origin = std::move(origin)};
}

}  // namespace coterie::io
