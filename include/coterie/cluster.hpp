#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "coterie/points.hpp"
#include "coterie/run.hpp"
#include "coterie/spectral.hpp"

// Each point z in ℝᵖ is regressed on q functions Ψ_g of every other point g,
//
//     minimise ‖z − Σ Ψ_g β_g‖² / (2p) + λ Σ ‖β_g‖₂ + μ‖β‖² / 2,
//
// with ‖z‖² = p and Ψ_gᵀΨ_g = pI. The norms ‖β_g‖ give a graph for spectral clustering.
// See docs/clusters.md.

namespace coterie {

enum class Model : std::uint8_t {
  automatic,  ///< Chooses its own bases, penalties and graph.
  additive,   ///< Sparse additive subspace clustering (Yuan & Li 2014).
  linear,     ///< Ψ_g is the point itself: SSC, and with a ridge term EnSC.
};

enum class Basis : std::uint8_t { polynomial, spline, cosine };

inline constexpr int kMaxBasisSize = 8;
inline constexpr int kMaxClusters = 1000;
/// The label of a row that belongs to no cluster.
inline constexpr int kNoCluster = -1;

struct ClusterOptions {
  int clusters = 0;        ///< 0 estimates the number.
  int max_clusters = 100;  ///< The most that an estimate considers.
  Model model = Model::automatic;

  // These five are refused by a model that does not use them.
  std::optional<Basis> basis;             ///< Additive model. Default: polynomial.
  std::optional<int> basis_size;          ///< q, for the additive model. Default: 3.
  std::optional<double> lambda;           ///< One λ for all points, in (0, 1).
  std::optional<double> lambda_fraction;  ///< λ over the least that gives β = 0. Default: 0.1.
  std::optional<double> ridge;            ///< μ/λ. Default: 0.

  double gap = 1e-2;  ///< A regression is solved once primal − dual ≤ gap·primal.
  /// Past this many distinct points, a random sample of this size is clustered, and every other
  /// point is regressed on the sample.
  int landmarks = 12000;
};

enum class ClusterStatus : std::uint8_t {
  converged,    ///< Every regression is within the gap, and the eigenvectors have converged.
  work_limit,   ///< A regression or the eigensolver ran out of its budget of work.
  time_limit,   ///< RunOptions::time_limit passed.
  interrupted,  ///< RunOptions::on_progress returned false.
};

/// How the number of clusters was chosen, which is mainly by the gaps between eigenvalues.
struct ClusterEstimate {
  int runner_up = 0;   ///< The next best number; 0 if there was no other.
  double clarity = 0;  ///< From 0, a tie with that one, to 1, which leaves no doubt.
};

struct ClusterResult {
  ClusterStatus status = ClusterStatus::converged;
  std::vector<int> labels;  ///< One a row: from 0 in order of first appearance, or kNoCluster.
  int clusters = 0;
  std::optional<ClusterEstimate> estimate;  ///< If the number was not given.
  std::string method;                       ///< The regressions that were used, in a few words.

  std::size_t zero_rows = 0;  ///< Rows of zeros, which lie in every subspace: kNoCluster.
  std::size_t unlinked = 0;   ///< Other rows that no regression tied to any point: kNoCluster.
  std::size_t copies = 0;     ///< Multiples of an earlier row, which take its label.
  std::size_t landmarks = 0;  ///< The sample's size; 0 if all distinct points were used.

  /// The worst relative duality gap of any regression, checked against every point or landmark.
  double gap = 0;
  /// With landmarks: the mean share by which some probe points' objectives exceed their optima over
  /// all points. Absent if the points are too many to check.
  std::optional<double> sampling_loss;
  std::vector<double> objectives;  ///< One a row, summed over the method's regressions.
  double solver_seconds = 0;       ///< Time spent in the regressions.

  std::vector<Edge> affinity;       ///< Between rows, each pair once, with `from` < `to`.
  std::vector<float> embedding;     ///< Row-major, rows × clusters; zeros for kNoCluster.
  std::vector<double> eigenvalues;  ///< The least of the normalised Laplacian, ascending.
};

/// Clusters points that lie near a union of subspaces, each perhaps bent by its own curve.
/// Throws InputError on bad input.
[[nodiscard]] ClusterResult find_clusters(const Points& points, const ClusterOptions& options = {},
                                          const RunOptions& run = {});

struct Prediction {
  ClusterStatus status = ClusterStatus::converged;
  std::vector<int> labels;  ///< One for each fresh row.
};

/// Labels fresh points by regressing them on known ones, whose labels are given. Pass the options
/// that found those labels. A multiple of a known point takes its label.
[[nodiscard]] Prediction predict(const Points& known, std::span<const int> labels,
                                 const Points& fresh, const ClusterOptions& options = {},
                                 const RunOptions& run = {});

[[nodiscard]] std::string_view to_string(ClusterStatus status);

/// What was found and how far it can be trusted, in a few plain sentences.
[[nodiscard]] std::string summarise(const ClusterResult& result);

}  // namespace coterie
