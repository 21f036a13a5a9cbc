#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "groups/model/program.hpp"
#include "groups/pricing/region.hpp"
#include "groups/pricing/roof.hpp"

namespace coterie::groups {

/// Takes a clique, valid during the call, and its dual sum. Returns the ratio with which to search
/// the rest of the region.
using CliqueVisit = std::function<double(std::span<const Vertex>, double)>;

/// What a search that is short of effort should care for most.
enum class Aim : std::uint8_t { bound, cliques };

/// Branch and bound over the cliques of a region that hold one of its seeds.
///
/// A node has a clique S and candidates that each extend it. If t of them join, candidate v brings
/// its gain (the rows it closes with S) and an equal share of each row that it has with other
/// newcomers. Its best such rows bound that share, and the t best candidates bound the node. Large
/// cliques of pairs get a second bound from Roof.
/// Keeps its buffers between regions, whose links must be sorted.
class ExactSearch {
 public:
  /// Appends cliques whose dual sum exceeds `ratio` times their cost, and returns a proven ρ ≥
  /// `ratio`: every clique here either has a dual sum within ρ times its cost, or has a member
  /// whose rows bring no more than ρ times the cost it adds. ρ is the least such value unless the
  /// budget runs out, when it is raised until the search can end.
  double maximise(const Program& program, const Region& region, double ratio, Aim aim,
                  Budget& budget, Lists& found);

  /// Visits every clique whose dual sum exceeds `ratio` times its cost minus `slack`. Returns false
  /// if the budget ran out first.
  bool enumerate(const Program& program, const Region& region, double ratio, double slack,
                 Budget& budget, const CliqueVisit& visit);

 private:
  struct Candidate {
    Local vertex = 0;
    std::uint32_t begin = 0;  ///< Its rows with other candidates, in links_.
    std::uint32_t end = 0;
    double gain = 0;
    bool wanted = false;  ///< The bound leaves room for a clique that holds it.
  };
  struct Node {
    std::size_t first = 0;  ///< Its candidates are candidates_[first...].
    double value = 0;       ///< The dual sum of S.
    int most = 0;           ///< No more than this many candidates can usefully join.
  };

  void start(const Program& program, const Region& region, Budget& budget);
  void explore(Node node);
  /// Drops the candidates that no wanted clique holds. Returns the node's best possible ratio.
  double bound_by_shares(Node& node);
  double bound_by_roof(const Node& node);
  /// Raises the ratio as the budget requires, and says whether to leave the node at once.
  bool out_of_effort(double best_ratio);
  void want(const Node& node, std::span<const double> brings, double threshold);
  void drop_unwanted(const Node& node);
  void tabulate(Candidate& candidate, std::size_t column, std::size_t width, int most);
  /// Removes and returns the candidate to branch on.
  Candidate take_branch(const Node& node);
  void include(const Node& node, const Candidate& newcomer);
  /// How many candidates the link joins its holder to, or −1 if one of its vertices is out.
  [[nodiscard]] int open_ends(const Link& link) const;
  void mark_open(const Node& node);
  std::span<Candidate> candidates_of(const Node& node) {
    return std::span(candidates_).subspan(node.first);
  }

  const Program* program_ = nullptr;
  const Region* region_ = nullptr;
  Budget* budget_ = nullptr;
  const CliqueVisit* visit_ = nullptr;
  double ratio_ = 1;
  double slack_ = 0;
  bool maximising_ = true;
  Aim aim_ = Aim::bound;
  bool complete_ = true;
  double concession_ = 0;
  Work next_concession_ = 0;

  std::vector<Local> clique_;
  std::vector<Candidate> candidates_;  ///< A stack, with each node's above its parent's.
  std::vector<Link> links_;            ///< Likewise.
  std::vector<std::uint64_t> mark_;    ///< By vertex: stamp_ if a candidate, kChosen if in S.
  std::uint64_t stamp_ = 0;
  std::vector<double> table_;  ///< Row t − 1: what each candidate can bring as one of t newcomers.
  std::vector<double> scratch_;
  std::vector<double> marginal_;       ///< By t: what a member must bring to be worth its cost.
  std::vector<std::size_t> partners_;  ///< By t: rows that a newcomer has with other newcomers.
  std::vector<Vertex> names_;
  std::vector<Local> open_;
  Roof roof_;
  bool roof_ready_ = false;
};

}  // namespace coterie::groups
