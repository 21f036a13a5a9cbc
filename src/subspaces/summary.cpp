#include <fmt/format.h>

#include <array>

#include "coterie/cluster.hpp"

namespace coterie {
namespace {

constexpr double kClear = 0.3;

std::string count_of(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string describe_estimate(const ClusterEstimate& estimate) {
  if (estimate.runner_up == 0) {
    return "The eigenvalues left no number of clusters to weigh against this one: give it if you "
           "know it.\n";
  }
  return fmt::format("The number of clusters is {} estimate (clarity {:.2f}; next best {}){}.\n",
                     estimate.clarity >= kClear ? "a clear" : "an unclear", estimate.clarity,
                     estimate.runner_up,
                     estimate.clarity >= kClear ? "" : ": give it if you know it");
}

std::string describe_status(const ClusterResult& result) {
  if (result.status == ClusterStatus::converged) {
    return fmt::format("Every regression is within {:.2g}% of its optimum{}.\n", 100 * result.gap,
                       result.landmarks > 0 ? " over the landmarks" : "");
  }
  const std::array causes = {"", "The budget of work ran out", "The time limit passed",
                             "The run was interrupted"};
  return fmt::format("{}, so these are the best labels so far; the worst duality gap is {:.2g}.\n",
                     causes.at(static_cast<std::size_t>(result.status)), result.gap);
}

}  // namespace

std::string_view to_string(ClusterStatus status) {
  return std::array{"converged", "work_limit", "time_limit", "interrupted"}.at(
      static_cast<std::size_t>(status));
}

std::string summarise(const ClusterResult& result) {
  std::string text = fmt::format("{} in {} (model: {}).\n", count_of(result.labels.size(), "point"),
                                 count_of(result.clusters, "cluster"), result.method);
  if (result.estimate) text += describe_estimate(*result.estimate);
  text += describe_status(result);
  if (result.landmarks > 0) {
    text += fmt::format("{} random landmarks were clustered, and the rest regressed on them",
                        result.landmarks);
    if (result.sampling_loss) {
      text += fmt::format("; probes' objectives are {:.1f}% above their optima over all points",
                          100 * *result.sampling_loss);
    }
    text += ".\n";
  }
  if (result.copies > 0) {
    text += fmt::format("Labelled like an earlier row, as its copy or multiple: {}.\n",
                        count_of(result.copies, "row"));
  }
  if (result.zero_rows > 0) {
    text += fmt::format("Labelled -1: {} of zeros.\n", count_of(result.zero_rows, "row"));
  }
  if (result.unlinked > 0) {
    text += fmt::format("Labelled -1: {} that no regression tied to another.\n",
                        count_of(result.unlinked, "row"));
  }
  return text;
}

}  // namespace coterie
