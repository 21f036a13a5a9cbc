#pragma once

#include <string_view>
#include <vector>

#include "coterie/counts.hpp"
#include "io/label_index.hpp"

namespace coterie::io {

/// Collects the groups of any format, and adds up those that are listed again.
class GroupsBuilder {
 public:
  /// The members added from now on belong to a new group.
  void begin_group(double weight = 1, std::optional<double> confidence = std::nullopt) {
    groups_.push_back({.members = {}, .weight = weight, .confidence = confidence});
    starts_.push_back(members_.size());
  }
  void add_member(std::string_view label) { members_.push_back(labels_.add(label)); }

  [[nodiscard]] GroupList finish() &&;

 private:
  LabelIndex labels_;
  std::vector<Member> members_;
  std::vector<std::size_t> starts_;
  std::vector<Group> groups_;
};

}  // namespace coterie::io
