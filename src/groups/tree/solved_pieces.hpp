#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "groups/plan.hpp"

namespace coterie::groups {

inline constexpr std::uint32_t kNoPart = std::numeric_limits<std::uint32_t>::max();

/// The answers for the pieces of some counts, kept up to date while the members are divided into
/// ever smaller parts. A piece that a division leaves whole is not solved again.
class SolvedPieces {
 public:
  /// Keeps references to the problem and the control.
  SolvedPieces(const Problem& problem, const GroupsOptions& options, std::uint64_t seed,
               RunControl& control);

  /// The result for the rows inside each of `parts` parts, given each member's part or kNoPart.
  /// The first call must have everyone in one part, and each later one divide the last one's parts.
  [[nodiscard]] std::vector<GroupsResult> results(std::span<const std::uint32_t> part_of,
                                                  std::size_t parts);

 private:
  struct Solved {
    std::vector<Row> rows;
    Answer answer;
  };

  /// kNoPart if a cut runs through the row.
  [[nodiscard]] std::uint32_t part_of_row(Row row) const;
  /// Forgets the pieces that are no longer whole, and returns what is left of their rows.
  [[nodiscard]] std::vector<Row> take_broken();
  void solve(std::span<const Row> rows);

  const Problem& problem_;
  RunControl& control_;
  double noise_;
  Survey survey_;
  Plan plan_;
  /// Whether revised answers are kept. It is chosen once, for the whole, so that a group does
  /// not come and go with the choice.
  std::optional<bool> revise_;
  std::vector<Solved> pieces_;
  std::vector<Row> unsolved_;           ///< All rows, until the first call.
  std::vector<std::uint32_t> part_of_;  ///< By vertex.
};

}  // namespace coterie::groups
