#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "coterie/io/read_counts.hpp"
#include "io/label_index.hpp"
#include "io/radix_sort.hpp"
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
  /// Makes room, which costs nothing until it is used.
  void reserve(std::size_t rows);
  void add(std::span<const Member> members, const std::optional<double>& weight,
           std::size_t position);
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
  /// Rows that name the same subset.
  struct Run {
    std::size_t begin = 0;
    std::size_t end = 0;
    [[nodiscard]] std::size_t size() const { return end - begin; }
  };

  void check_weight(const std::optional<double>& weight, std::size_t position);
  [[nodiscard]] std::span<Member> row(std::size_t index);
  void sort_rows();
  [[nodiscard]] bool is_mirrored(Run run) const;
  [[noreturn]] void refuse_repeat(Run run, const Counts& counts);
  [[nodiscard]] double merged_weight(Run run) const;
  void merge_rows(Counts& counts);

  Text text_;
  const ReadCountsOptions& options_;
  std::string_view place_;
  LabelIndex labels_;
  std::vector<Member> members_;
  std::vector<double> weights_;
  // These two keep the order of the file.
  std::vector<std::uint32_t> positions_;
  std::vector<std::uint8_t> reversed_;
  std::vector<SortItem> sorted_;  ///< Where each sorted row stood in the file.
  std::size_t self_pairs_ = 0;
  std::vector<std::string> notes_;
};

}  // namespace coterie::io
