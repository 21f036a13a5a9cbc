#include "subspaces/expression.hpp"

#include <algorithm>
#include <chrono>
#include <numeric>

#include "core/parallel.hpp"
#include "lasso/spread.hpp"
#include "linalg/vectors.hpp"
#include "subspaces/features.hpp"

namespace coterie {
namespace {

std::vector<Link> links_of(const Code& code, std::size_t q) {
  std::vector<Link> links;
  for (std::size_t g = 0; g < code.groups.size(); ++g) {
    const float length = norm(std::span(code.beta).subspan(g * q, q));
    if (length > 0) links.push_back({code.groups[g], length});
  }
  return links;
}

}  // namespace

Expresser::Expresser(const Rows& rows, std::span<const RowIndex> landmarks, Recipe recipe,
                     RunControl& control)
    : rows_(rows),
      landmarks_(landmarks),
      recipe_(std::move(recipe)),
      control_(control),
      expanded_(expand_rows(recipe_, rows, landmarks, control)) {
  for (const Regression& regression : recipe_.regressions) {
    dictionaries_.push_back(select_functions(recipe_, expanded_, regression.first, regression.q));
  }
}

Matrix<float> Expresser::targets(const Regression& regression,
                                 const Matrix<float>& expanded) const {
  return select_functions(recipe_, expanded, regression.target, 1).atoms;
}

Matrix<float> Expresser::landmark_targets() const {
  return targets(recipe_.regressions.front(), expanded_);
}

Expression Expresser::express_landmarks() const {
  std::vector<std::uint32_t> selves(landmarks_.size());
  std::iota(selves.begin(), selves.end(), 0);
  return solve(expanded_, selves);
}

Expression Expresser::express(std::span<const RowIndex> others) const {
  return solve(expand_rows(recipe_, rows_, others, control_),
               std::vector<std::uint32_t>(others.size(), kNoGroup));
}

Expression Expresser::solve(const Matrix<float>& expanded,
                            std::span<const std::uint32_t> excluded) const {
  Expression result{.uses = Graph(excluded.size()),
                    .objectives = std::vector<double>(excluded.size())};
  for (std::size_t r = 0; r < dictionaries_.size(); ++r) {
    const Regression& regression = recipe_.regressions[r];
    Matrix<float> wanted = targets(regression, expanded);
    const auto start = std::chrono::steady_clock::now();
    const auto codes =
        spread_group_lassos(dictionaries_[r], wanted, excluded, regression.lasso, control_);
    result.seconds +=
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    result.gap = std::max(result.gap, std::ranges::max_element(codes, {}, &Code::gap)->gap);
    for_each_index(codes.size(), 256, [&](std::size_t i) {
      std::vector<Link> links = links_of(codes[i], regression.q);
      if (recipe_.neighbours) normalise_links(links);  // each regression has an equal say
      result.uses[i].insert(result.uses[i].end(), links.begin(), links.end());
      merge_links(result.uses[i]);
      result.objectives[i] += codes[i].objective;
    });
    if (r == 0) result.targets = std::move(wanted);
  }
  return result;
}

std::optional<double> Expresser::sampling_loss(std::span<const RowIndex> others) const {
  constexpr std::size_t kProbes = 32;
  constexpr std::size_t kMaxValues = std::size_t{1} << 27U;  // half a gigabyte
  constexpr double kProbeGap = 1e-3;
  std::vector<RowIndex> all(others.begin(), others.end());
  all.insert(all.end(), landmarks_.begin(), landmarks_.end());
  if (all.size() * recipe_.functions * expanded_.columns() > kMaxValues) return std::nullopt;

  std::vector<std::uint32_t> places(std::min(kProbes, others.size()));
  std::vector<RowIndex> probes;
  for (std::size_t i = 0; i < places.size(); ++i) {
    places[i] = i * others.size() / places.size();
    probes.push_back(others[places[i]]);
  }
  const std::vector<std::uint32_t> none(probes.size(), kNoGroup);
  const Matrix<float> expanded_probes = expand_rows(recipe_, rows_, probes, control_);
  const Matrix<float> expanded_all = expand_rows(recipe_, rows_, all, control_);
  double sampled = 0;
  double best = 0;
  for (std::size_t r = 0; r < dictionaries_.size() && !control_.stopped(); ++r) {
    const Regression& regression = recipe_.regressions[r];
    const Matrix<float> wanted = targets(regression, expanded_probes);
    // λ_max grows with the dictionary, so both sides take the probes' largest λ.
    LassoOptions lasso = regression.lasso;
    const auto first = solve_group_lassos(dictionaries_[r], wanted, none, lasso, control_);
    lasso = {.lambda = std::ranges::max_element(first, {}, &Code::lambda)->lambda,
             .relative = false,
             .ridge = lasso.ridge,
             .gap = kProbeGap};
    for (const Code& code : solve_group_lassos(dictionaries_[r], wanted, none, lasso, control_)) {
      sampled += code.objective;
    }
    const Dictionary whole =
        select_functions(recipe_, expanded_all, regression.first, regression.q);
    for (const Code& code : solve_group_lassos(whole, wanted, places, lasso, control_)) {
      best += code.objective * (1 - code.gap);
    }
  }
  if (control_.stopped() || !(best > 0)) return std::nullopt;
  return (sampled / best) - 1;
}

}  // namespace coterie
