#include "lasso/group_lasso.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/blocks.hpp"
#include "lasso/products.hpp"
#include "lasso/screening.hpp"
#include "lasso/working_set.hpp"
#include "linalg/dense.hpp"
#include "linalg/vectors.hpp"

namespace coterie {
namespace {

constexpr std::size_t kLeastGrowth = 24;  // groups that a working set may gain in a round
constexpr std::size_t kMaxAtoms = 2048;   // a problem whose support outgrows this is given up
constexpr float kNearlyActive = 0.8F;     // share of λ from which a group is worth taking along
// A working set is solved to a share of the present gap, but no further than a share of the wanted
// one. That is cheap beside a check, and a loose solve leaves stray coefficients that blur a graph.
constexpr double kInnerProgress = 0.003;
constexpr double kInnerGap = 0.3;
constexpr double kLoosestInnerGap = 3e-4;

/// Problems that move in step, so that one matrix product checks them all against every group.
class Batch {
 public:
  Batch(const Dictionary& dictionary, const Matrix<float>& gram, View<const float> targets,
        std::span<const std::uint32_t> excluded, const LassoOptions& options, std::span<Code> codes,
        const RunControl& control)
      : products_(dictionary, gram, targets, control),
        control_(control),
        excluded_(excluded),
        options_(options),
        codes_(codes),
        sets_(targets.rows),
        squares_(dictionary.groups()) {
    for (std::size_t i = 0; i < sets_.size(); ++i) {
      sets_[i].q = dictionary.q;
      sets_[i].energy = dot(targets.row(i), targets.row(i));
    }
  }

  void solve() {
    std::vector<std::size_t> open(sets_.size());
    std::iota(open.begin(), open.end(), 0);
    const double inner_gap = std::min(kInnerGap * options_.gap, kLoosestInnerGap);
    for (int round = 0; !open.empty(); ++round) {
      const Matrix<float>& correlations = products_.correlate(sets_, open);
      std::vector<std::size_t> still_open;
      for (std::size_t i = 0; i < open.size() && !control_.stopped(); ++i) {
        const std::size_t problem = open[i];
        const auto correlation = correlations.row(i);
        const std::vector<std::uint32_t> candidates = check(problem, correlation, round == 0);
        const double gap = codes_[problem].gap;
        if (gap <= options_.gap || round == options_.max_rounds) continue;
        if (sets_[problem].beta.size() > kMaxAtoms) continue;
        admit(problem, candidates, correlation);
        sets_[problem].descend(std::max(inner_gap, kInnerProgress * gap), control_);
        sets_[problem].prune();
        still_open.push_back(problem);
      }
      open = std::move(still_open);
    }
  }

 private:
  /// Records the problem's answer with its gap over all groups, and gives the groups to try next.
  std::vector<std::uint32_t> check(std::size_t problem, std::span<const float> correlation,
                                   bool first) {
    WorkingSet& set = sets_[problem];
    group_squares(correlation, squares_);
    if (excluded_[problem] != kNoGroup) squares_[excluded_[problem]] = 0;
    for (std::size_t g = 0; g < set.groups.size(); ++g) {
      squares_[set.groups[g]] = 0;
      std::copy_n(&correlation[set.groups[g] * set.q], set.q, &set.correlation[g * set.q]);
    }
    const float floor = kNearlyActive * set.lambda;
    Strongest candidates =
        strongest(squares_, floor * floor, std::max(kLeastGrowth, set.groups.size()));
    const double largest = std::sqrt(candidates.largest);
    if (first) {
      set.lambda = static_cast<float>(options_.lambda * (options_.relative ? largest : 1));
      set.ridge = static_cast<float>(options_.ridge) * set.lambda;
    }
    Duality duality = set.duality();
    duality.worst = std::max(duality.worst, largest);
    if (set.ridge > 0) duality.excess += total_excess(squares_, set.lambda);
    codes_[problem] = {.groups = set.groups,
                       .beta = set.beta,
                       .lambda = set.lambda,
                       .objective = duality.primal(),
                       .gap = duality.gap()};
    return std::move(candidates.groups);
  }

  void admit(std::size_t problem, std::span<const std::uint32_t> candidates,
             std::span<const float> correlation) {
    WorkingSet& set = sets_[problem];
    for (const std::uint32_t group : candidates) {
      set.groups.push_back(group);
      for (std::size_t atom = group * set.q; atom < (group + 1) * set.q; ++atom) {
        set.beta.push_back(0);
        set.target.push_back(products_.target(problem, atom));
        set.correlation.push_back(correlation[atom]);
      }
    }
    products_.extend_gram(set);
  }

  Products products_;
  const RunControl& control_;
  std::span<const std::uint32_t> excluded_;
  LassoOptions options_;
  std::span<Code> codes_;
  std::vector<WorkingSet> sets_;
  std::vector<float> squares_;
};

}  // namespace

bool uses_shared_gram(const Dictionary& dictionary, std::size_t problems,
                      const LassoOptions& options) {
  return options.screening == Screening::automatic ? shared_gram_pays(dictionary, problems)
                                                   : options.screening == Screening::shared_gram;
}

std::vector<Code> solve_group_lassos(const Dictionary& dictionary, const Matrix<float>& targets,
                                     std::span<const std::uint32_t> excluded,
                                     const LassoOptions& options, RunControl& control) {
  const SerialBlas serial;
  const bool shared = uses_shared_gram(dictionary, targets.rows(), options);
  return solve_group_lassos(dictionary, shared ? gram(dictionary.atoms, control) : Matrix<float>(),
                            targets, excluded, options, control);
}

std::vector<Code> solve_group_lassos(const Dictionary& dictionary, const Matrix<float>& shared_gram,
                                     const Matrix<float>& targets,
                                     std::span<const std::uint32_t> excluded,
                                     const LassoOptions& options, RunControl& control) {
  std::vector<Code> codes(targets.rows());
  for_each_block(targets.rows(), kLassoBatch, [&](std::size_t first, std::size_t end) {
    const std::size_t count = end - first;
    if (control.stopped()) return;
    Batch(dictionary, shared_gram, targets.view().slice(first, count),
          excluded.subspan(first, count), options, std::span(codes).subspan(first, count), control)
        .solve();
    control.advance(count);
  });
  return codes;
}

}  // namespace coterie
