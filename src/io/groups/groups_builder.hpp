#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "coterie/counts.hpp"
#include "coterie/io/tidy.hpp"
#include "io/labels/unite_labels.hpp"

namespace coterie::io {

/// Collects the groups of any format, and adds up those that are listed again.
class GroupsBuilder {
 public:
  [[nodiscard]] LabelIndex& labels() { return lists_[0].labels; }
  /// A group whose members are numbers of `labels`, in any order.
  void add(const Group& group);
  void add(std::span<const std::string_view> members, double weight = 1,
           std::optional<double> confidence = std::nullopt);

  /// Takes over the groups of the next part of the file. No more can be added after that.
  void append(GroupsBuilder&& later);

  [[nodiscard]] GroupList finish() && { return std::move(*this).finish_with_origin().data; }
  [[nodiscard]] Tidied<GroupList> finish_with_origin() &&;

 private:
  struct Listed {
    std::size_t begin = 0;  ///< Among the members of its list.
    std::size_t size = 0;
    double weight = 1;
    std::optional<double> confidence;
  };

  struct List : LabelledMembers {
    std::vector<Listed> groups;

    [[nodiscard]] std::size_t size() const { return groups.size(); }
    [[nodiscard]] std::span<Member> members_of(const Listed& group) {
      return std::span(members).subspan(group.begin, group.size);
    }
  };

  /// Makes a group of the last `size` members.
  void close_group(std::size_t size, double weight, std::optional<double> confidence);
  [[nodiscard]] std::vector<Group> merge_repeats();

  std::vector<List> lists_ = std::vector<List>(1);
};

}  // namespace coterie::io
