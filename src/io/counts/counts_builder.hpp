#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "coterie/io/read_counts.hpp"
#include "coterie/io/tidy.hpp"
#include "io/counts/row_list.hpp"
#include "io/text/text.hpp"

namespace coterie::io {

/// Collects the rows of any format and applies the rules that all of them share: valid weights,
/// no self-pairs, one row a subset, and an order that does not depend on the file's.
class CountsBuilder {
 public:
  /// `place` is what the positions given to `add` count, for messages.
  CountsBuilder(const Text& text, const ReadCountsOptions& options, std::string_view place = "line")
      : source_{.name = text.name, .place = place}, options_(options) {}

  [[nodiscard]] LabelIndex& labels() { return lists_[0].labels; }
  /// Makes room, which costs nothing until it is used.
  void reserve(std::size_t rows);
  void add(std::span<const Member> members, const std::optional<double>& weight,
           std::size_t position);
  /// The same by labels, which must live until `number_labels`, as they are looked up in batches.
  void add(std::span<const std::string_view> labels, const std::optional<double>& weight,
           std::size_t position);
  void number_labels();
  [[nodiscard]] bool empty() const { return !first_position_; }
  void add_pair(Member first, Member second, std::optional<double> weight, std::size_t position);
  /// A cell of a matrix whose members are known by their numbers.
  void add_entry(std::size_t row, std::size_t column, std::optional<double> weight,
                 std::size_t position) {
    add_pair(labels().add(std::to_string(row)), labels().add(std::to_string(column)), weight,
             position);
  }
  [[noreturn]] void fail(std::size_t position, std::string_view cause) const {
    source_.fail(position, cause);
  }
  void note(std::string sentence) { notes_.push_back(std::move(sentence)); }

  /// Takes over the rows of the next part of the file. No more can be added after that.
  void append(CountsBuilder&& later);
  /// How many rows have this member.
  [[nodiscard]] std::size_t rows_with(std::string_view label) const;

  [[nodiscard]] CountsFile finish() && { return std::move(*this).finish_with_origin().data; }
  [[nodiscard]] Tidied<CountsFile> finish_with_origin() &&;

 private:
  /// Either every row has a weight, or none does.
  void check_alike(bool weighted, std::size_t position);
  void add_weight(const std::optional<double>& weight, std::size_t position);

  RowSource source_;
  const ReadCountsOptions& options_;
  std::vector<RowList> lists_ = std::vector<RowList>(1);
  std::vector<std::string_view> waiting_labels_;
  std::optional<std::size_t> first_position_;
  bool weighted_ = false;
  std::size_t self_pairs_ = 0;
  std::vector<std::string> notes_;
};

}  // namespace coterie::io
