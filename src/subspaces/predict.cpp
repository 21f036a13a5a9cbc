#include <fmt/format.h>

#include <algorithm>

#include "coterie/cluster.hpp"
#include "coterie/error.hpp"
#include "linalg/serial_blas.hpp"
#include "subspaces/extend.hpp"
#include "subspaces/options.hpp"

namespace coterie {
namespace {

void check_labels(std::span<const int> labels, std::size_t rows) {
  if (labels.size() != rows) {
    throw InputError(fmt::format("there are {} labels for {} known points", labels.size(), rows));
  }
  const auto [least, most] = std::ranges::minmax(labels);
  if (least < kNoCluster || most >= kMaxClusters) {
    throw InputError(fmt::format("labels must be from -1 to {}", kMaxClusters - 1));
  }
}

Prediction label_fresh(const Rows& rows, std::span<const int> known, const ClusterOptions& options,
                       std::uint64_t seed, RunControl& control) {
  const std::vector<RowIndex> originals = find_originals(rows);
  std::vector<RowIndex> distinct;
  std::vector<RowIndex> fresh;
  for (RowIndex row = 0; row < rows.size(); ++row) {
    if (originals[row] == row) (row < known.size() ? distinct : fresh).push_back(row);
  }
  std::vector<int> labels(known.begin(), known.end());
  labels.resize(rows.size(), kNoCluster);
  double gap = 0;
  if (!fresh.empty() && !distinct.empty()) {
    const auto landmarks = draw_landmarks(distinct, options.landmarks, seed).landmarks;
    std::vector<int> landmark_labels(landmarks.size());
    for (std::size_t i = 0; i < landmarks.size(); ++i) landmark_labels[i] = known[landmarks[i]];
    const Expresser expresser(rows, landmarks, choose_recipe(rows, landmarks, options, seed),
                              control);
    extend_labels(expresser, landmark_labels, fresh, control,
                  [&](auto share, const Expression& expression, auto found) {
                    for (std::size_t i = 0; i < share.size(); ++i) labels[share[i]] = found[i];
                    gap = std::max(gap, expression.gap);
                  });
  }
  Prediction prediction{.status = status_of(control, gap <= options.gap)};
  for (const RowIndex original : std::span(originals).subspan(known.size())) {
    prediction.labels.push_back(original == kNoRow ? kNoCluster : labels[original]);
  }
  return prediction;
}

}  // namespace

Prediction predict(const Points& known, std::span<const int> labels, const Points& fresh,
                   const ClusterOptions& options, const RunOptions& run) {
  validate(options);
  const Rows rows(known, fresh);
  check_labels(labels, known.rows());
  const SerialBlas serial;
  Prediction prediction;
  run_controlled(run, [&](RunControl& control) {
    prediction = label_fresh(rows, labels, options, run.seed, control);
  });
  return prediction;
}

}  // namespace coterie
