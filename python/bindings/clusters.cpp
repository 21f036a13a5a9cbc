#include <cstring>

#include "coterie/cluster.hpp"
#include "coterie/error.hpp"
#include "coterie/guarantees.hpp"
#include "coterie/score.hpp"
#include "record.hpp"

namespace coterie::python {
namespace {

using PointArray = nb::ndarray<nb::ro, nb::ndim<2>, nb::c_contig, nb::device::cpu>;

Points points_of(const PointArray& array) {
  const auto view = [&]<class Value>(Value) {
    return Points{std::span(static_cast<const Value*>(array.data()), array.size()), array.shape(1)};
  };
  if (array.dtype() == nb::dtype<float>()) return view(0.0F);
  if (array.dtype() == nb::dtype<double>()) return view(0.0);
  throw InputError("points must be float32 or float64");
}

// The edges cross as their bytes, which NumPy reads as records.
static_assert(sizeof(Edge) == 16 && std::is_trivially_copyable_v<Edge>);

nb::bytes get_affinity(const ClusterResult& result) {
  return nb::bytes(result.affinity.data(), result.affinity.size() * sizeof(Edge));
}

void set_affinity(ClusterResult& result, const nb::bytes& bytes) {
  result.affinity.resize(bytes.size() / sizeof(Edge));
  std::memcpy(result.affinity.data(), bytes.data(), result.affinity.size() * sizeof(Edge));
}

void bind_results(nb::module_& module) {
  const Words statuses = words_up_to(ClusterStatus::interrupted);
  Record<ClusterEstimate>(module, "ClusterEstimate")
      .field("runner_up", &ClusterEstimate::runner_up)
      .field("clarity", &ClusterEstimate::clarity);
  Record<ClusterResult>(module, "ClusterResult")
      .choice("status", &ClusterResult::status, statuses)
      .array("_labels", &ClusterResult::labels)
      .field("clusters", &ClusterResult::clusters)
      .field("estimate", &ClusterResult::estimate)
      .field("method", &ClusterResult::method)
      .field("zero_rows", &ClusterResult::zero_rows)
      .field("unlinked", &ClusterResult::unlinked)
      .field("copies", &ClusterResult::copies)
      .field("landmarks", &ClusterResult::landmarks)
      .field("gap", &ClusterResult::gap)
      .field("sampling_loss", &ClusterResult::sampling_loss)
      .array("objectives", &ClusterResult::objectives)
      .field("solver_seconds", &ClusterResult::solver_seconds)
      .array("_embedding", &ClusterResult::embedding)
      .array("eigenvalues", &ClusterResult::eigenvalues)
      .def_prop_rw("_affinity", get_affinity, set_affinity)
      .def("_summary", [](const ClusterResult& result) { return summarise(result); });
  Record<Prediction>(module, "Prediction")
      .choice("status", &Prediction::status, statuses)
      .array("labels", &Prediction::labels);
  Record<LabelsScore>(module, "LabelsScore")
      .field("accuracy", &LabelsScore::accuracy)
      .field("nmi", &LabelsScore::nmi)
      .field("ari", &LabelsScore::ari)
      .field("found", &LabelsScore::found)
      .field("truth", &LabelsScore::truth)
      .field("points", &LabelsScore::points);
}

void bind_guarantees(nb::module_& module) {
  using Support = const std::vector<std::size_t>&;
  Record<GroupRegression>(module, "GroupRegression")
      .array("target", &GroupRegression::target)
      .array("_atoms", &GroupRegression::atoms)
      .field("q", &GroupRegression::q)
      .field("lambda_", &GroupRegression::lambda);
  Record<SupportCertificate>(module, "SupportCertificate")
      .field("holds", &SupportCertificate::holds)
      .field("correlation", &SupportCertificate::correlation)
      .field("slack", &SupportCertificate::slack)
      .array("beta", &SupportCertificate::beta);
  Record<RecoveryCondition>(module, "RecoveryCondition")
      .field("holds", &RecoveryCondition::holds)
      .field("delta", &RecoveryCondition::delta)
      .field("noise", &RecoveryCondition::noise)
      .field("error_bound", &RecoveryCondition::error_bound);
  module.def(
      "regression_of",
      [](const PointArray& points, std::size_t row, const ClusterOptions& options) {
        return regression_of(points_of(points), row, options);
      },
      WithoutGil());
  module.def(
      "certify_support",
      [](const GroupRegression& problem, Support support) {
        return certify_support(problem, support);
      },
      WithoutGil());
  module.def(
      "check_recovery",
      [](const GroupRegression& problem, Support support, const std::vector<double>& reference) {
        return check_recovery(problem, support, reference);
      },
      WithoutGil());
}

}  // namespace

void bind_clusters(nb::module_& module) {
  Record<ClusterOptions>(module, "ClusterOptions")
      .field("_clusters", &ClusterOptions::clusters)
      .field("max_clusters", &ClusterOptions::max_clusters)
      .choice("model", &ClusterOptions::model, {"auto", "additive", "linear"})
      .choice("basis", &ClusterOptions::basis, {"polynomial", "spline", "cosine"})
      .field("basis_size", &ClusterOptions::basis_size)
      .field("lambda_", &ClusterOptions::lambda)
      .field("lambda_fraction", &ClusterOptions::lambda_fraction)
      .field("ridge", &ClusterOptions::ridge)
      .field("gap", &ClusterOptions::gap)
      .field("landmarks", &ClusterOptions::landmarks);
  bind_results(module);
  bind_guarantees(module);
  module.def(
      "find_clusters",
      [](const PointArray& points, const ClusterOptions& options, const RunOptions& run) {
        return find_clusters(points_of(points), options, run);
      },
      WithoutGil());
  module.def(
      "predict",
      [](const PointArray& known, const ClusterResult& result, const PointArray& fresh,
         const ClusterOptions& options, const RunOptions& run) {
        return predict(points_of(known), result.labels, points_of(fresh), options, run);
      },
      WithoutGil());
  module.def("score_labels", [](const std::vector<int>& found, const std::vector<int>& truth) {
    return score_labels(found, truth);
  });
}

}  // namespace coterie::python
