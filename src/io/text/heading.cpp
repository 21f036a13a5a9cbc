#include "io/text/heading.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace coterie::io {
namespace {

/// Fewer rows than this show no pattern.
constexpr std::size_t kTellingRows = 6;

/// The kinds of character in a name.
struct Spelling {
  bool lower = false;
  bool upper = false;
  bool digit = false;
  bool other = false;

  explicit Spelling(std::string_view name) {
    for (const char c : name) {
      lower |= c >= 'a' && c <= 'z';
      upper |= c >= 'A' && c <= 'Z';
      digit |= is_digit(c);
      other |= !is_ascii(c);
    }
  }
  bool operator==(const Spelling&) const = default;
};

bool is_plain_word(std::string_view name) {
  const Spelling spelling(name);
  return name.size() > 2 && (spelling.lower || spelling.upper) && !spelling.digit;
}

bool is_spelled_apart(const Row& first, std::span<const Row> below) {
  return std::ranges::all_of(below, [&](const Row& row) {
    return std::ranges::equal(row.fields, first.fields, [](auto name, auto word) {
      return Spelling(name) != Spelling(word);
    });
  });
}

/// Whether no name is in two columns, and some column has several names, each about twice or more.
bool columns_are_kinds(std::span<const Row> below) {
  std::set<std::vector<std::string_view>> distinct;
  std::map<std::string_view, std::size_t> column_of;
  std::vector<std::size_t> names(below[0].fields.size());
  for (const Row& row : below) {
    distinct.insert(row.fields);
    for (std::size_t column = 0; column < names.size(); ++column) {
      const auto [entry, is_new] = column_of.emplace(row.fields[column], column);
      if (entry->second != column) return false;
      names[column] += is_new ? 1 : 0;
    }
  }
  return std::ranges::any_of(names,
                             [&](std::size_t n) { return n > 1 && 2 * n <= distinct.size(); });
}

}  // namespace

bool first_row_stands_out(std::span<const Row> sample) {
  if (sample.size() <= kTellingRows) return false;
  const Row& first = sample[0];
  const auto below = sample.subspan(1);
  const std::set words(first.fields.begin(), first.fields.end());
  const auto fits_below = [&](const Row& row) {
    return row.fields.size() == words.size() &&
           std::ranges::none_of(row.fields, [&](auto name) { return words.contains(name); });
  };
  return words.size() == first.fields.size() && words.size() > 1 &&
         std::ranges::all_of(words, is_plain_word) && std::ranges::all_of(below, fits_below) &&
         (is_spelled_apart(first, below) || columns_are_kinds(below));
}

}  // namespace coterie::io
