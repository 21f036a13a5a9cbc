#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "coterie/counts.hpp"
#include "coterie/run.hpp"

namespace coterie {

/// The program to check against. These mean what they do in GroupsOptions.
struct CheckOptions {
  int order = 2;
  std::vector<int> sizes;
  bool all_subsets = false;
  bool signed_weights = false;
};

/// From the best to the worst. The verdict holds for any positive weights on the same groups.
enum class Recovery : std::uint8_t {
  unique,       ///< Theorem 1's certificate was found: the groups are the program's only optimum.
  undecided,    ///< No certificate and nothing cheaper was found, as happens with a tie.
  dependent,    ///< Other weights on the same groups give the same counts.
  not_optimal,  ///< Other groups give the same counts at less cost.
};

/// Theorems are those of Jiang, Yao and Guibas. A is the matrix of normalised columns, and T the
/// columns of the groups.
struct CheckResult {
  Recovery recovery = Recovery::unique;
  std::size_t groups = 0;       ///< Distinct groups of at least j members.
  std::size_t too_small = 0;    ///< Groups of fewer, which no count shows.
  std::size_t certified = 0;    ///< Those in independent pieces that have the certificate.
  std::vector<Group> doubtful;  ///< The groups of the smallest piece with the worst verdict.
  std::vector<Group> cheaper;   ///< If not optimal, what the program prefers to them.

  int overlap = 0;                   ///< The most members that two groups share.
  std::array<Group, 2> overlapping;  ///< Two that do, if any share one.
  bool theorem_2 = false;            ///< One size, and overlap ≤ j − 2.
  bool theorem_4 = false;            ///< No overlap.

  /// The irrepresentable constant α = ‖A_Tᶜᵀ A_T (A_Tᵀ A_T)⁻¹‖∞, unless the groups are dependent.
  std::optional<double> irrepresentable;
  bool search_complete = true;  ///< If not, α is at least the value given.
  Group rival;                  ///< The column outside T that attains it, if there is any.

  /// Theorem 3: with noise up to ε ≤ δ, every optimum x̂ has ‖x̂ − x‖₁ ≤ error_factor·(ε + δ).
  /// It is applied to each independent piece, and needs α·|T| < 1 on all of them.
  std::optional<double> error_factor;
  /// Corollary 2's factor, for at most j groups of j + 1 members under Theorem 2.
  std::optional<double> corollary_factor;
};

/// Whether pursuit recovers these groups from their counts, and with what error. Rivals are
/// searched by branch and bound, never listed. Throws InputError on bad input.
[[nodiscard]] CheckResult check_groups(const GroupList& list, const CheckOptions& options = {},
                                       const RunOptions& run = {});

[[nodiscard]] std::string_view to_string(Recovery recovery);

/// The findings in plain words, with what to do about them.
[[nodiscard]] std::string summarise(const CheckResult& result, std::span<const std::string> labels);

}  // namespace coterie
