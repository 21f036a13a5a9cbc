#include "groups/validate.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <string>

#include "coterie/error.hpp"

namespace coterie::groups {
namespace {

constexpr int kLargestOrder = 16;
constexpr std::size_t kMostRows = 1'000'000'000;
constexpr double kGreatestEffort = 10'000;
constexpr double kLeastWeight = 1e-100;
constexpr double kGreatestWeight = 1e100;

void validate_shape(const Counts& counts) {
  validate_order(counts.order);
  if (counts.members.size() % counts.order != 0) {
    throw InputError(
        fmt::format("{} members do not make rows of {}", counts.members.size(), counts.order));
  }
  if (!counts.weights.empty() && counts.weights.size() != counts.rows()) {
    throw InputError(
        fmt::format("there are {} weights for {} rows", counts.weights.size(), counts.rows()));
  }
  if (counts.rows() > kMostRows) {
    throw InputError(
        fmt::format("there are {} rows, and the limit is {}", counts.rows(), kMostRows));
  }
  for (const Member member : counts.members) {
    if (member >= counts.labels.size()) {
      throw InputError(
          fmt::format("member {} has no label: there are {}", member, counts.labels.size()));
    }
  }
}

void validate_rows(const Counts& counts, const Piece& piece) {
  const Subsets& subsets = piece.subsets;
  const auto repeats_member = [&](Row row) {
    return std::ranges::adjacent_find(subsets[row]) != subsets[row].end();
  };
  const auto is_bad = [&](Row row) {
    // Sorted neighbours seldom end alike.
    return repeats_member(row) || (row > 0 && subsets.last(row) == subsets.last(row - 1) &&
                                   std::ranges::equal(subsets[row], subsets[row - 1]));
  };
  if (sum_in_parallel(subsets.rows(), kRowsPerTask, is_bad) == 0) return;
  Row row = 0;
  while (!is_bad(row)) ++row;
  std::vector<Member> members;
  for (const Vertex vertex : subsets[row]) members.push_back(piece.origin[vertex]);
  throw InputError(fmt::format("the row ({}) {}", describe(counts, members),
                               repeats_member(row) ? "names a member twice" : "is given twice"));
}

void validate_weights(const Counts& counts) {
  for (std::size_t row = 0; row < counts.weights.size(); ++row) {
    const double weight = counts.weights[row];
    if (weight == 0 || (weight >= kLeastWeight && weight <= kGreatestWeight)) continue;
    throw InputError(fmt::format("the row ({}) has weight {}, but must have 0 or from {} to {}",
                                 describe(counts, counts.row(row)), weight, kLeastWeight,
                                 kGreatestWeight));
  }
}

Piece piece_of_positive_rows(const Counts& counts) {
  if (std::ranges::count(counts.weights, 0) == 0) {
    return make_piece(counts.order, counts.labels.size(), counts.members, counts.weights);
  }
  std::vector<Member> members;
  std::vector<double> weights;
  for (std::size_t row = 0; row < counts.rows(); ++row) {
    if (counts.weights[row] == 0) continue;
    members.insert(members.end(), counts.row(row).begin(), counts.row(row).end());
    weights.push_back(counts.weights[row]);
  }
  return make_piece(counts.order, counts.labels.size(), members, weights);
}

}  // namespace

std::string describe(const Counts& counts, std::span<const Member> members) {
  std::vector<std::string> names;
  for (const Member member : members) names.push_back(counts.labels[member]);
  return fmt::format("{}", fmt::join(names, ", "));
}

void validate_order(int order) {
  if (order < 2 || order > kLargestOrder) {
    throw InputError(fmt::format("order is {}, but must be from 2 to {}", order, kLargestOrder));
  }
}

void validate(const GroupsOptions& options, int order) {
  if (std::isnan(options.gap) || options.gap < 0 || options.gap >= 1) {
    throw InputError(fmt::format("gap is {}, but must be at least 0 and under 1", options.gap));
  }
  if (std::isnan(options.min_confidence) || options.min_confidence < 0 ||
      options.min_confidence > 1) {
    throw InputError(fmt::format("the least confidence is {}, but must lie between 0 and 1",
                                 options.min_confidence));
  }
  if (std::isnan(options.effort) || options.effort <= 0 || options.effort > kGreatestEffort) {
    throw InputError(fmt::format("effort is {}, but must be above 0 and at most {}", options.effort,
                                 kGreatestEffort));
  }
  if (!std::isfinite(options.noise) || options.noise < 0) {
    throw InputError(fmt::format("noise is {}, but must be 0 or more", options.noise));
  }
  for (const int size : options.sizes) {
    if (size < order) {
      throw InputError(fmt::format(
          "sizes holds {}, but a group needs at least the {} members of a row", size, order));
    }
  }
  if (options.stagewise && options.sizes.empty()) {
    throw InputError("stagewise solving needs the sizes to go through, such as 3..5");
  }
  if (options.largest_first && !options.stagewise) {
    throw InputError("largest first is an order of stages, so it needs stagewise solving");
  }
  if (options.method == Method::matching &&
      (options.signed_weights || options.missing || options.stagewise)) {
    throw InputError(
        "signed, missing and stagewise are modes of the pursuit method, not of matching");
  }
}

Piece validated_piece(const Counts& counts) {
  validate_shape(counts);
  validate_weights(counts);
  Piece piece = piece_of_positive_rows(counts);
  validate_rows(counts, piece);
  return piece;
}

}  // namespace coterie::groups
