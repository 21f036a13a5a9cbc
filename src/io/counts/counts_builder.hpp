#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "coterie/io/read_counts.hpp"
#include "io/label_index.hpp"
#include "io/text/text.hpp"

namespace coterie::io {

/// Collects the rows of any format and applies the rules that all of them share: valid weights,
/// no self-pairs, one row a subset, and an order that does not depend on the file's.
class CountsBuilder {
 public:
  /// `place` is what the positions given to `add` count, for messages.
  CountsBuilder(const Text& text, const ReadCountsOptions& options, std::string_view place = "line")
      : text_(text), options_(options), place_(place) {}

  [[nodiscard]] LabelIndex& labels() { return labels_; }
  void add(std::span<const Member> members, std::optional<double> weight, std::size_t position);
  void add_pair(Member first, Member second, std::optional<double> weight, std::size_t position);
  /// A cell of a matrix whose members are known by their numbers.
  void add_entry(std::size_t row, std::size_t column, std::optional<double> weight,
                 std::size_t position) {
    add_pair(labels_.add(std::to_string(row)), labels_.add(std::to_string(column)), weight,
             position);
  }
  [[noreturn]] void fail(std::size_t position, std::string_view cause) const;
  void note(std::string sentence) { notes_.push_back(std::move(sentence)); }

  [[nodiscard]] CountsFile finish() &&;

 private:
  using RowNumber = std::uint32_t;

  [[noreturn]] void refuse_repeat(std::span<const RowNumber> rows, const Counts& counts) const;
  void check_weight(std::optional<double> weight, std::size_t position);
  [[nodiscard]] std::span<const Member> row(RowNumber number) const;
  [[nodiscard]] std::vector<RowNumber> sort_rows(std::size_t label_count);
  [[nodiscard]] bool is_mirrored(std::span<const RowNumber> rows) const;
  [[nodiscard]] double merged_weight(std::span<const RowNumber> rows) const;
  void merge_rows(std::span<const RowNumber> sorted, Counts& counts);

  Text text_;
  const ReadCountsOptions& options_;
  std::string_view place_;
  LabelIndex labels_;
  std::vector<Member> members_;
  std::vector<double> weights_;
  std::vector<std::uint32_t> positions_;
  std::vector<bool> reversed_;
  std::size_t self_pairs_ = 0;
  std::vector<std::string> notes_;
};

}  // namespace coterie::io
