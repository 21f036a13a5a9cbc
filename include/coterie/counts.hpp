#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace coterie {

/// An index into a list of labels.
using Member = std::uint32_t;

/// How often subsets of `order` members were seen together: for order 2, a weighted graph.
/// A row holds distinct members, in any order, and no subset has two rows.
struct Counts {
  std::vector<std::string> labels;
  int order = 2;
  std::vector<Member> members;  ///< `order` entries a row.
  std::vector<double> weights;  ///< One a row; empty if each row only means "at least once".

  [[nodiscard]] std::size_t rows() const { return members.size() / order; }
  [[nodiscard]] std::span<const Member> row(std::size_t index) const {
    return std::span(members).subspan(index * order, order);
  }
};

struct Group {
  std::vector<Member> members;  ///< Ascending.
  double weight = 1;            ///< How often the group met, in the units of the counts.
  std::optional<double> confidence = std::nullopt;  ///< Probability that the group is a true one.
};

/// Groups together with the names of their members.
struct GroupList {
  std::vector<std::string> labels;
  std::vector<Group> groups;
};

/// The counts that the groups produce: each subset of `order` members gets the total weight of the
/// groups that hold it.
[[nodiscard]] Counts project(const GroupList& list, int order = 2);

}  // namespace coterie
