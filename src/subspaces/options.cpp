#include "subspaces/options.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "coterie/error.hpp"

namespace coterie {
namespace {

constexpr double kLeastGap = 1e-5;  // single precision stalls below this

template <class Value>
void require(bool holds, std::string_view name, Value value, std::string_view rule) {
  if (!holds) throw InputError(fmt::format("{} is {}, but must be {}", name, value, rule));
}

void require_between(std::string_view name, int value, int least, int most) {
  require(value >= least && value <= most, name, value, fmt::format("from {} to {}", least, most));
}

void require_fraction(std::string_view name, double value) {
  require(value > 0 && value < 1, name, value, "above 0 and below 1");
}

}  // namespace

void validate(const ClusterOptions& options) {
  if (options.clusters != 0) {
    require_between("the number of clusters", options.clusters, 1, kMaxClusters);
  }
  require_between("the most clusters to consider", options.max_clusters, 2, kMaxClusters);
  require(options.landmarks >= std::max(options.clusters, 2), "the number of landmarks",
          options.landmarks, "at least 2, and at least the number of clusters");
  require(options.gap >= kLeastGap && options.gap < 1, "the gap", options.gap,
          "at least 1e-5 and below 1");
  if ((options.basis || options.basis_size) && options.model != Model::additive) {
    throw InputError("a basis and its size need the additive model");
  }
  if ((options.lambda || options.lambda_fraction || options.ridge) &&
      options.model == Model::automatic) {
    throw InputError("lambda and ridge need the additive or the linear model");
  }
  if (options.lambda && options.lambda_fraction) {
    throw InputError("give lambda or its fraction, not both");
  }
  if (options.basis_size) require_between("the basis size", *options.basis_size, 1, kMaxBasisSize);
  if (options.lambda) require_fraction("lambda", *options.lambda);
  if (options.lambda_fraction) require_fraction("lambda's fraction", *options.lambda_fraction);
  const double ridge = options.ridge.value_or(0);
  require(ridge >= 0 && ridge <= 1e6, "the ridge", ridge, "from 0 to 1e6");
}

}  // namespace coterie
