#pragma once

#include <array>
#include <cstddef>
#include <forward_list>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/text/text.hpp"

namespace coterie::io {

/// As a delimiter, any run of spaces and tabs.
inline constexpr char kSpaces = ' ';
inline constexpr std::size_t kMaxFields = std::size_t{1} << 22U;

struct Row {
  std::size_t line = 0;
  /// Without quotes or padding, and valid while the reader lives. Empty ones at the end are gone.
  std::vector<std::string_view> fields;
  /// The row opens with an unquoted # or % and no space: a name like #tag, or a terse comment.
  bool marked = false;
  bool quoted = false;  ///< The first field was in quotes.
};

/// Splits text into rows of fields, quoted as in RFC 4180. It skips blank rows, Excel's "sep=" line
/// and comments: lines that open with "# " or "##" and, above the first row, "% " or "%%".
/// Where spaces part the fields, "# " also ends a row.
class DelimitedReader {
 public:
  DelimitedReader(const Text& text, char delimiter);

  /// False at the end of the text. The first `words` fields end at a space, not at the delimiter.
  bool next(Row& row, std::size_t words = 0);
  /// The next `count` rows, or as many as are left.
  std::vector<Row> take(std::size_t count);
  /// Readers for the rest of the text, cut at line ends into `count` parts, or fewer if it is
  /// short. Only the first counts its lines rightly.
  [[nodiscard]] std::vector<DelimitedReader> split(std::size_t count) const;
  [[nodiscard]] std::string_view rest() const { return {at_, end_}; }
  /// The last comment passed so far, without its mark.
  [[nodiscard]] std::string_view last_comment() const { return last_comment_; }

 private:
  void skip_padding(char delimiter);
  void skip_line();
  bool at_trailing_comment();
  std::string_view read_field(char delimiter);
  std::string_view read_plain(char delimiter);
  std::string_view read_quoted(char delimiter);

  Text text_;
  char delimiter_;
  const char* at_;
  const char* end_;
  std::size_t line_ = 1;
  bool above_first_row_ = true;
  std::string_view last_comment_;
  std::forward_list<std::string> unescaped_;
};

/// Whether the delimiter gives some rows, and `test` holds for the first `count` of them.
[[nodiscard]] bool sample_passes(const Text& text, char delimiter, std::size_t count,
                                 const std::function<bool(std::span<const Row>)>& test);

/// From the strongest sign of a table to the weakest.
inline constexpr std::array kDelimiters = {'\t', ';', ',', kSpaces, '|'};

/// The first of kDelimiters that splits more than half as many of the opening lines as any other.
[[nodiscard]] char find_delimiter(const Text& text);

}  // namespace coterie::io
