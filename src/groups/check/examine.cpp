#include "groups/check/examine.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <utility>

#include "core/parallel.hpp"
#include "groups/pursuit/pursuit.hpp"
#include "linalg/serial_blas.hpp"

namespace coterie::groups {
namespace {

constexpr double kRounding = 1e-9;

/// The work of a first search for a piece's constant. It is never less than that of inverting the
/// Gram matrix, which a second search would have to repeat.
Work first_search_work(std::size_t groups, Work usual) {
  return static_cast<Work>(std::min(2e5 + std::pow(groups, 3), static_cast<double>(usual)));
}

/// The indices of the groups in each piece. Renames their members to vertices of `whole`.
Lists assign_to_pieces(const Piece& whole, const Lists& pieces, GroupList& list) {
  std::vector<Vertex> vertex_of(list.labels.size());
  for (Vertex vertex = 0; vertex < whole.origin.size(); ++vertex) {
    vertex_of[whole.origin[vertex]] = vertex;
  }
  for (Group& group : list.groups) {
    for (Member& member : group.members) member = vertex_of[member];
    std::ranges::sort(group.members);
  }
  std::vector<std::uint32_t> piece_of(whole.subsets.rows());
  for (std::uint32_t piece = 0; piece < pieces.size(); ++piece) {
    for (const Row row : pieces[piece]) piece_of[row] = piece;
  }
  return Lists::gather(pieces.size(), [&](auto add) {
    for (std::uint32_t index = 0; index < list.groups.size(); ++index) {
      const auto first = std::span(list.groups[index].members).first(whole.subsets.order());
      add(piece_of[whole.subsets.starting_with(first).begin], index);
    }
  });
}

/// Once Theorem 3 has failed on any piece, only the greatest constant is of interest.
double constant_to_beat(std::span<const Finding> findings) {
  double greatest = 0;
  bool failed = false;
  for (const Finding& finding : findings) {
    if (finding.constant) greatest = std::max(greatest, finding.constant->value);
    failed |= finding.groups > 0 && finding.slack() <= kRounding;
  }
  return failed ? greatest : 0;
}

/// With its rival in the vertices of the whole.
Irrepresentability constant_of(const Support& support, double known, const Budget& budget) {
  Irrepresentability found = irrepresentability(support, known, budget);
  for (Vertex& vertex : found.rival) vertex = support.program().piece().origin[vertex];
  return found;
}

/// The pieces of a problem, largest first, with the groups that each holds.
class Examiner {
 public:
  Examiner(const Problem& problem, GroupList distinct, RunControl& control)
      : problem_(problem),
        control_(control),
        rules_(problem.rules(0)),
        list_(std::move(distinct)),
        pieces_(split(problem.whole().subsets)),
        held_(assign_to_pieces(problem.whole(), pieces_, list_)),
        findings_(pieces_.size()) {
    rules_.whole = false;
  }

  std::vector<Finding> run() && {
    control_.begin_stage("checking groups", pieces_.items());
    for_each_index(pieces_.size(), 1, [&](std::size_t index) {
      if (!held_[index].empty() && !repeats_last(index)) test_conditions(index);
      control_.advance(pieces_[index].size());
    });
    const double known = constant_to_beat(findings_);
    for_each_index(pieces_.size(), 1, [&](std::size_t index) { search_again(index, known); });
    seek_cheaper_groups();
    for (std::size_t index = 0; index < pieces_.size(); ++index) {
      if (repeats_last(index)) findings_[index] = findings_[index - 1];
    }
    std::erase_if(findings_, [](const Finding& finding) { return finding.groups == 0; });
    return std::move(findings_);
  }

 private:
  /// Most pieces are one clique, and those of one size are all the same problem.
  [[nodiscard]] bool repeats_last(std::size_t index) const {
    const auto one_clique = [&](std::size_t piece) {
      return held_[piece].size() == 1 &&
             choose(static_cast<int>(list_.groups[held_[piece][0]].members.size()),
                    problem_.whole().subsets.order()) == static_cast<double>(pieces_[piece].size());
    };
    return index > 0 && pieces_[index].size() == pieces_[index - 1].size() && one_clique(index) &&
           one_clique(index - 1);
  }

  [[nodiscard]] Piece select(std::size_t index) const {
    return problem_.whole().select(pieces_[index]);
  }
  [[nodiscard]] Work usual_work(std::size_t index) const {
    return default_work(pieces_[index].size());
  }

  [[nodiscard]] std::vector<Group> groups_on(const Piece& piece, std::size_t index) const {
    std::vector<Group> groups;
    for (const std::uint32_t group : held_[index]) {
      groups.push_back({.members = list_.groups[group].members, .weight = 1 / problem_.unit()});
    }
    piece.localise(groups);
    return groups;
  }

  void test_conditions(std::size_t index) {
    const Piece piece = select(index);
    const Program program(piece, rules_);
    std::vector<Group> groups = groups_on(piece, index);
    const Support support(program, groups);
    const std::optional<bool> independent = support.independent();
    Finding& finding = findings_[index];
    finding.groups = groups.size();
    if (independent == false) finding.recovery = Recovery::dependent;
    if (independent == true) {
      const Work usual = usual_work(index);
      finding.constant =
          constant_of(support, 0, {first_search_work(groups.size(), usual), control_});
      if (certify(support, {usual / 4, control_})) finding.recovery = Recovery::unique;
    }
    if (finding.recovery == Recovery::unique) return;
    piece.restore(groups);
    finding.doubtful = std::move(groups);
  }

  /// Gives an unfinished search for the constant its full work.
  void search_again(std::size_t index, double known) {
    std::optional<Irrepresentability>& constant = findings_[index].constant;
    if (!constant || constant->complete || control_.stopped()) return;
    const Work usual = usual_work(index);
    if (first_search_work(held_[index].size(), usual) == usual) return;
    const Piece piece = select(index);
    const Program program(piece, rules_);
    Irrepresentability again =
        constant_of(Support(program, groups_on(piece, index)), known, {usual, control_});
    constant->complete = again.complete;
    if (again.value > constant->value) constant = std::move(again);
  }

  /// Only the smallest piece that pursuit can beat is reported, so larger ones are then let be.
  void seek_cheaper_groups() {
    std::atomic<std::size_t> needed = pieces_.size();
    for_each_index(pieces_.size(), 1, [&](std::size_t smaller) {
      const std::size_t index = pieces_.size() - 1 - smaller;
      Finding& finding = findings_[index];
      if (finding.doubtful.empty() || smaller > needed) return;
      const Piece piece = select(index);
      const Program program(piece, rules_);
      Answer best = pursue(program, 0, {usual_work(index), control_});
      if (best.objective >= program.objective(groups_on(piece, index)) * (1 - kRounding)) return;
      needed = smaller;
      finding.recovery = Recovery::not_optimal;
      finding.cheaper = std::move(best.groups);
      piece.restore(finding.cheaper);
    });
  }

  const Problem& problem_;
  RunControl& control_;
  Rules rules_;
  GroupList list_;
  Lists pieces_;
  Lists held_;
  std::vector<Finding> findings_;
};

}  // namespace

double Finding::slack() const {
  return constant ? 1 - (constant->value * static_cast<double>(groups)) : 0;
}

std::optional<double> Finding::error_factor() const {
  if (!constant || !constant->complete || slack() <= kRounding) return std::nullopt;
  return 2 * static_cast<double>(groups) * constant->stability / slack();
}

std::vector<Finding> examine_pieces(const Problem& problem, GroupList distinct,
                                    RunControl& control) {
  const SerialBlas serial;
  return Examiner(problem, std::move(distinct), control).run();
}

}  // namespace coterie::groups
