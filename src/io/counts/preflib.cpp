#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "io/counts/formats.hpp"
#include "io/counts/graph_file.hpp"
#include "io/text/numbers.hpp"

// After a header of comments, a line such as "12: 3,{1,4},2" gives a ranking and its voters.
// Each voter adds 1 to the set of their top j. A tie across place j shares it among the ways to
// break the tie.
namespace coterie::io {
namespace {

constexpr double kMaxTieMembers = 5e7;

class RankingReader {
 public:
  RankingReader(const Text& text, ReadCountsOptions options)
      : text_(text), options_(std::move(options)), builder_(text, options_) {
    options_.merge = Merge::sum;
    options_.weight.clear();
  }

  CountsFile read() && {
    for (std::string_view rest = text_.content; !rest.empty();) {
      const std::string_view line = trim(take_line(rest));
      ++line_;
      if (line.starts_with('#')) {
        read_comment(line);
      } else if (!line.empty()) {
        read_ranking(line);
      }
    }
    if (announced_voters_ && *announced_voters_ != voters_) {
      text_.fail(fmt::format("the header announces {} voters, but there are {}", *announced_voters_,
                             voters_));
    }
    if (short_voters_ == voters_) {
      text_.fail(fmt::format("no voter ranks {} alternatives", options_.order));
    }
    CountsFile file = std::move(builder_).finish();
    file.notes.push_back(fmt::format("Counted each voter's top {}.", options_.order));
    if (short_voters_ > 0) {
      file.notes.push_back(
          fmt::format("Left out {} of {} voters, who ranked fewer.", short_voters_, voters_));
    }
    return file;
  }

 private:
  void read_comment(std::string_view line) {
    const auto colon = line.find(':');
    if (colon == std::string_view::npos || !members_.empty()) return;
    const std::string key = simplify_name(line.substr(0, colon));
    const std::string_view value = trim(line.substr(colon + 1));
    constexpr std::string_view kName = "alternativename";
    if (key.starts_with(kName)) {
      const Member id = ids_.add(key.substr(kName.size()));
      names_.resize(ids_.size());
      names_[id] = value;
    } else if (key == "numbervoters") {
      announced_voters_ = parse_index(value);
    } else if (key == "datatype" && value != "soc" && value != "soi" && value != "toc" &&
               value != "toi") {
      text_.fail(line_, fmt::format("PrefLib's type {} does not hold rankings", excerpt(value)));
    }
  }

  Member alternative(std::string_view id) {
    const auto number = ids_.find(id);
    if (!number) text_.fail(line_, fmt::format("the header names no alternative {}", excerpt(id)));
    const Member member = members_[*number];
    if (std::exchange(last_ranked_[member], line_) == line_) {
      text_.fail(line_, fmt::format("alternative {} is ranked twice", id));
    }
    return member;
  }

  /// Removes the next place from `rest`: one alternative, or several in braces.
  std::vector<Member> take_place(std::string_view& rest) {
    const bool tied = rest.starts_with('{');
    const std::size_t end = tied ? rest.find('}') : std::min(rest.find(','), rest.size());
    if (end == std::string_view::npos) text_.fail(line_, "a brace is never closed");
    std::string_view list = tied ? trim(rest.substr(1, end - 1)) : rest.substr(0, end);
    rest = trim(rest.substr(end + (tied ? 1 : 0)));
    if (rest.starts_with(',')) rest = trim(rest.substr(1));
    std::vector<Member> place;
    while (!list.empty()) {
      const std::size_t comma = std::min(list.find(','), list.size());
      place.push_back(alternative(trim(list.substr(0, comma))));
      list.remove_prefix(std::min(comma + 1, list.size()));
    }
    return place;
  }

  void read_ranking(std::string_view line) {
    const auto colon = line.find(':');
    if (colon == std::string_view::npos || ids_.size() == 0) {
      text_.fail(line_,
                 "PrefLib names the alternatives in comments, then gives lines like \"12: 3,1,2\"");
    }
    if (members_.empty()) {
      members_ = name_members(ids_, names_, builder_);
      last_ranked_.resize(members_.size());
    }
    const std::size_t voters =
        read_index(text_, line_, trim(line.substr(0, colon)), 0, kMaxInputBytes);
    voters_ += voters;
    const std::size_t order = options_.order;
    std::vector<Member> top;
    for (std::string_view rest = trim(line.substr(colon + 1)); !rest.empty();) {
      const std::vector<Member> place = take_place(rest);
      if (top.size() < order && top.size() + place.size() >= order) share(top, place, voters);
      top.insert(top.end(), place.begin(), place.end());
    }
    if (top.size() < order) short_voters_ += voters;
  }

  void share(const std::vector<Member>& sure, const std::vector<Member>& tied, std::size_t voters) {
    const std::size_t open = options_.order - sure.size();
    double ways = 1;
    for (std::size_t i = 0; i < open; ++i) {
      ways = ways * static_cast<double>(tied.size() - i) / static_cast<double>(i + 1);
    }
    tie_members_ += (ways - 1) * options_.order;
    if (tie_members_ > kMaxTieMembers) {
      text_.fail(line_, "the ties can be broken in too many ways. Lower --order");
    }
    std::vector<Member> subset = sure;
    const auto extend = [&](const auto& self, std::size_t from) -> void {
      const std::size_t missing = options_.order - subset.size();
      if (missing == 0) builder_.add(subset, static_cast<double>(voters) / ways, line_);
      for (std::size_t i = from; missing > 0 && i + missing <= tied.size(); ++i) {
        subset.push_back(tied[i]);
        self(self, i + 1);
        subset.pop_back();
      }
    };
    extend(extend, 0);
  }

  const Text& text_;
  ReadCountsOptions options_;
  CountsBuilder builder_;
  LabelIndex ids_;
  std::vector<std::string> names_;
  std::vector<Member> members_;
  std::vector<std::size_t> last_ranked_;  ///< For each member, the last line that ranks it.
  std::size_t line_ = 0;
  std::optional<std::size_t> announced_voters_;
  std::size_t voters_ = 0;
  std::size_t short_voters_ = 0;
  double tie_members_ = 0;
};

}  // namespace

CountsFile read_preflib(const Text& text, const ReadCountsOptions& options) {
  return RankingReader(text, options).read();
}

}  // namespace coterie::io
