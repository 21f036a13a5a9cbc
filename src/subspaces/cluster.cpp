#include "coterie/cluster.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "coterie/error.hpp"
#include "linalg/serial_blas.hpp"
#include "linalg/vectors.hpp"
#include "spectral/clusters.hpp"
#include "subspaces/cut.hpp"
#include "subspaces/extend.hpp"
#include "subspaces/options.hpp"
#include "subspaces/refit.hpp"

namespace coterie {
namespace {

constexpr std::size_t kLinksToLandmarks = 6;

class Clustering {
 public:
  Clustering(const Rows& rows, const ClusterOptions& options, std::uint64_t seed,
             RunControl& control)
      : rows_(rows), options_(options), seed_(seed), control_(control) {}

  ClusterResult run() && {
    control_.begin_stage("preparing the points", 1);
    originals_ = find_originals(rows_);
    sample_ = draw_landmarks(distinct_rows(), options_.landmarks, seed_);
    const Expresser expresser(rows_, sample_.landmarks,
                              choose_recipe(rows_, sample_.landmarks, options_, seed_), control_);
    const std::vector<int> labels = cluster_landmarks(expresser);
    if (!sample_.others.empty()) label_others(expresser, labels);
    label_copies();

    number_by_appearance(result_.labels);
    std::ranges::sort(result_.affinity, {}, [](const Edge& e) { return std::pair(e.from, e.to); });
    result_.method = expresser.recipe().name;
    result_.unlinked = std::ranges::count(result_.labels, kNoCluster) - result_.zero_rows;
    result_.status = status_of(control_, eigenvectors_converged_ && result_.gap <= options_.gap);
    return std::move(result_);
  }

 private:
  std::vector<RowIndex> distinct_rows() {
    std::vector<RowIndex> distinct;
    for (RowIndex row = 0; row < rows_.size(); ++row) {
      if (originals_[row] == row) distinct.push_back(row);
    }
    result_.zero_rows = std::ranges::count(originals_, kNoRow);
    result_.copies = rows_.size() - distinct.size() - result_.zero_rows;
    if (distinct.empty()) throw InputError("every row is all zeros");
    if (distinct.size() < static_cast<std::size_t>(options_.clusters)) {
      throw InputError(fmt::format(
          "{} clusters were asked for, but the number of distinct points is {}{}",
          options_.clusters, distinct.size(),
          distinct.size() < rows_.size() ? " (zero rows and multiples of a row do not count)"
                                         : ""));
    }
    return distinct;
  }

  std::vector<int> cluster_landmarks(const Expresser& expresser) {
    const Recipe& recipe = expresser.recipe();
    const auto& landmarks = sample_.landmarks;
    control_.begin_stage("regressing the points", landmarks.size() * recipe.regressions.size());
    Expression expression = expresser.express_landmarks();

    control_.begin_stage("cutting the graph", 1);
    const Graph graph = recipe.neighbours
                            ? shared_neighbours(std::move(expression.uses), *recipe.neighbours)
                            : plus_transpose(std::move(expression.uses));
    auto [spectral, estimate] = cut_graph(graph, options_, recipe.count, seed_, control_);
    if (recipe.refit) refit(expression.targets, spectral.labels, control_);

    eigenvectors_converged_ = spectral.converged;
    result_.clusters = spectral.clusters;
    result_.estimate = estimate;
    result_.eigenvalues = std::move(spectral.eigenvalues);
    result_.labels.assign(rows_.size(), kNoCluster);
    result_.objectives.resize(rows_.size());
    result_.embedding.resize(rows_.size() * result_.clusters);
    record(landmarks, expression, spectral.labels);
    for (std::size_t i = 0; i < landmarks.size(); ++i) {
      std::copy_n(spectral.embedding.begin() + (i * result_.clusters), result_.clusters,
                  position(landmarks[i]).begin());
      for (const Link& link : graph[i]) {
        if (link.node > i) link_rows(landmarks[i], landmarks[link.node], link.weight);
      }
    }
    return std::move(spectral.labels);
  }

  /// Each is embedded at the mean of the landmarks that it uses most.
  void label_others(const Expresser& expresser, std::span<const int> landmark_labels) {
    const auto take = [&](auto share, Expression& expression, auto labels) {
      record(share, expression, labels);
      for (std::size_t i = 0; i < share.size(); ++i) {
        std::vector<Link>& uses = expression.uses[i];
        keep_heaviest(uses, kLinksToLandmarks);
        normalise_links(uses);
        for (const auto [landmark, length] : uses) {
          link_rows(share[i], sample_.landmarks[landmark], length * length);
          add_scaled(position(share[i]), length * length, position(sample_.landmarks[landmark]));
        }
        normalise(position(share[i]));
      }
    };
    extend_labels(expresser, landmark_labels, sample_.others, control_, take);
    result_.landmarks = sample_.landmarks.size();
    if (control_.stopped()) {
      result_.gap = 1;  // some were never regressed
    } else {
      result_.sampling_loss = expresser.sampling_loss(sample_.others);
    }
  }

  void label_copies() {
    for (RowIndex row = 0; row < rows_.size(); ++row) {
      const RowIndex original = originals_[row];
      if (original == row || original == kNoRow) continue;
      result_.labels[row] = result_.labels[original];
      result_.objectives[row] = result_.objectives[original];
      std::ranges::copy(position(original), position(row).begin());
      link_rows(original, row, 1);
    }
  }

  void record(std::span<const RowIndex> rows, const Expression& expression,
              std::span<const int> labels) {
    result_.gap = std::max(result_.gap, expression.gap);
    result_.solver_seconds += expression.seconds;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      result_.labels[rows[i]] = labels[i];
      result_.objectives[rows[i]] = expression.objectives[i];
    }
  }

  void link_rows(RowIndex a, RowIndex b, double weight) {
    result_.affinity.push_back({std::min(a, b), std::max(a, b), weight});
  }

  std::span<float> position(std::size_t row) {
    return std::span(result_.embedding).subspan(row * result_.clusters, result_.clusters);
  }

  const Rows& rows_;
  const ClusterOptions& options_;
  std::uint64_t seed_;
  RunControl& control_;
  std::vector<RowIndex> originals_;
  Sample sample_;
  bool eigenvectors_converged_ = true;
  ClusterResult result_;
};

}  // namespace

ClusterResult find_clusters(const Points& points, const ClusterOptions& options,
                            const RunOptions& run) {
  validate(options);
  const Rows rows(points);
  const SerialBlas serial;
  ClusterResult result;
  run_controlled(run, [&](RunControl& control) {
    result = Clustering(rows, options, run.seed, control).run();
  });
  return result;
}

}  // namespace coterie
