#include "groups/inference/features.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/random.hpp"
#include "groups/inference/spread.hpp"

namespace coterie::groups {
namespace {

constexpr Work kLookupWork = 6;

}  // namespace

PairGraph::PairGraph(const Piece& piece, const Survey& survey)
    : piece_(&piece),
      survey_(&survey),
      neighbours_(piece.subsets.vertices()),
      keys_(piece.subsets.vertices()),
      rows_(piece.subsets.rows()),
      ties_(piece.subsets.rows()) {
  const Subsets& pairs = piece.subsets;
  Random random(0);
  for (Key& key : keys_) key = random.bits();
  for (Row row = 0; row < pairs.rows(); ++row) {
    rows_.insert(key(pairs[row]), row);
    for (const Vertex end : pairs[row])
      neighbours_[end].set(other_end(pairs, row, end) % Neighbours().size());
  }

  const auto add = [&](Row row, Row side, Row other_side) {
    ++ties_[row].triangles;
    ties_[row].room += static_cast<float>(std::min(piece.counts[side], piece.counts[other_side]));
  };
  for (Row ab = 0; ab < pairs.rows(); ++ab) {
    const Row end = pairs.starting_with(pairs[ab][0]).end;
    for (Row ac = ab + 1; ac < end; ++ac) {
      const Row bc = row(pairs.last(ab), pairs.last(ac));
      if (bc == KeyTable::kAbsent) continue;
      add(ab, ac, bc);
      add(ac, ab, bc);
      add(bc, ab, ac);
    }
  }
  for (Row row = 0; row < pairs.rows(); ++row) {
    Tie& tie = ties_[row];
    const float degrees =
        std::exp(activity(pairs[row][0]).degree) + std::exp(activity(pairs[row][1]).degree);
    tie.log_count = std::log(static_cast<float>(piece.counts[row]));
    tie.log_triangles = std::log(1 + tie.triangles);
    tie.overlap = (tie.triangles + 1) / (degrees - tie.triangles - 1);
    tie.log_load = tie.log_count - std::log(1 + tie.room);
  }
}

Work PairGraph::work_to_build(const Piece& piece) {
  Work work = 0;
  for (Vertex vertex = 0; vertex < piece.subsets.vertices(); ++vertex) {
    const Work later = piece.subsets.starting_with(vertex).size();
    work += kLookupWork * later * (later + 10) / 2;
  }
  return work;
}

Key PairGraph::key(std::span<const Vertex> set) const {
  Key sum = 0;
  for (const Vertex vertex : set) sum ^= key(vertex);
  return sum;
}

Description PairGraph::describe(std::span<const Vertex> clique) const {
  // NOLINTNEXTLINE(*-isolate-declaration)
  Spread count, once, triangles, overlap, load, lift, degree, strength, peak;
  double capacity = std::numeric_limits<double>::infinity();
  Neighbours common = neighbours_[clique[0]];
  float fewest_triangles = std::numeric_limits<float>::infinity();
  for (std::size_t i = 0; i < clique.size(); ++i) {
    common &= neighbours_[clique[i]];
    degree.add(activity(clique[i]).degree);
    strength.add(activity(clique[i]).strength);
    peak.add(activity(clique[i]).peak);
    for (const Vertex earlier : clique.first(i)) {
      const Row pair = row(earlier, clique[i]);
      const Tie& tie = ties_[pair];
      capacity = std::min(capacity, piece_->counts[pair]);
      fewest_triangles = std::min(fewest_triangles, tie.triangles);
      count.add(tie.log_count);
      once.add(flag(tie.log_count == 0));
      triangles.add(tie.log_triangles);
      overlap.add(tie.overlap);
      load.add(tie.log_load);
      lift.add(tie.log_count - activity(earlier).share - activity(clique[i]).share);
    }
  }
  const float extensions = std::min(static_cast<float>(common.count()),
                                    fewest_triangles - static_cast<float>(clique.size() - 2));

  const float others = std::log(static_cast<float>(clique.size() - 1));
  Description description{.features = {flag(clique.size() == 2),
                                       flag(clique.size() == 3),
                                       soft(others),
                                       soft(count.least),
                                       soft(count.mean()),
                                       soft(count.most) - 1,
                                       once.mean(),
                                       once.most,
                                       flag(extensions == 0),
                                       soft(std::log(1 + extensions)) - 1,
                                       soft(load.least + others) + 1,
                                       soft(triangles.least - others) - 1,
                                       soft(triangles.mean() - others) - 1,
                                       (3 * overlap.least) - 1,
                                       (3 * overlap.mean()) - 1,
                                       soft(load.mean() + others) + 1,
                                       soft(load.most + others) + 1,
                                       soft(lift.least) - 1,
                                       soft(lift.mean()) - 1.5F,
                                       soft(lift.most) - 2,
                                       soft(degree.least - others) - 1,
                                       soft(degree.mean() - others) - 2,
                                       soft(strength.mean() - degree.mean()),
                                       soft(peak.least - count.least) - 1},
                          .capacity = capacity};
  std::ranges::copy(survey_->traits, description.features.begin() + kGroupFeatures);
  return description;
}

}  // namespace coterie::groups
