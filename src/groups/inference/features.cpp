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
      incident_(incident_rows(piece.subsets)),
      keys_(piece.subsets.vertices()),
      rows_(piece.subsets.rows()),
      ties_(piece.subsets.rows()) {
  const Subsets& pairs = piece.subsets;
  std::ranges::generate(keys_, [random = Random(0)]() mutable { return random.bits(); });
  for (Row row = 0; row < pairs.rows(); ++row) rows_.insert(key(pairs[row]), row);

  const auto add = [&](Row row, Row side, Row other_side) {
    ++ties_[row].triangles.number;
    ties_[row].triangles.room +=
        static_cast<float>(std::min(piece.counts[side], piece.counts[other_side]));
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
    tie.log_triangles = std::log(1 + tie.triangles.number);
    tie.overlap = (tie.triangles.number + 1) / (degrees - tie.triangles.number - 1);
    tie.log_load = tie.log_count - std::log(1 + tie.triangles.room);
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

PairGraph::Extensions PairGraph::extensions(std::span<const Vertex> clique) const {
  if (clique.size() == 2) return ties_[row(clique[0], clique[1])].triangles;
  Extensions found;
  for (const Row side : incident_[clique[0]]) {
    const Vertex outsider = other_end(piece_->subsets, side, clique[0]);
    double room = piece_->counts[side];
    for (std::size_t i = 1; i < clique.size() && room > 0; ++i) {
      const Row link = row(outsider, clique[i]);
      room = link == KeyTable::kAbsent ? 0 : std::min(room, piece_->counts[link]);
    }
    found.number += flag(room > 0);
    found.room += static_cast<float>(room);
  }
  return found;
}

Description PairGraph::describe(std::span<const Vertex> clique, Work& work) const {
  Spread count, once, triangles, overlap, load, degree, strength, peak;  // NOLINT(*-declaration)
  double capacity = std::numeric_limits<double>::infinity();
  for (std::size_t i = 0; i < clique.size(); ++i) {
    degree.add(activity(clique[i]).degree);
    strength.add(activity(clique[i]).strength);
    peak.add(activity(clique[i]).peak);
    for (const Vertex earlier : clique.first(i)) {
      const Row pair = row(earlier, clique[i]);
      const Tie& tie = ties_[pair];
      capacity = std::min(capacity, piece_->counts[pair]);
      count.add(tie.log_count);
      once.add(flag(tie.log_count == 0));
      triangles.add(tie.log_triangles);
      overlap.add(tie.overlap);
      load.add(tie.log_load);
    }
  }
  const Extensions beyond = extensions(clique);
  work +=
      kLookupWork * static_cast<Work>(clique.size() * (clique.size() + this->degree(clique[0])));

  const float others = std::log(static_cast<float>(clique.size() - 1));
  Description description{.features = {flag(clique.size() == 2),
                                       flag(clique.size() == 3),
                                       soft(others),
                                       soft(count.least),
                                       soft(count.mean()),
                                       soft(count.most) - 1,
                                       once.mean(),
                                       once.most,
                                       flag(beyond.number == 0),
                                       soft(std::log(1 + beyond.number)) - 1,
                                       soft(std::log(1 + beyond.room) - count.least) - 1,
                                       soft(triangles.least - others) - 1,
                                       soft(triangles.mean() - others) - 1,
                                       (3 * overlap.least) - 1,
                                       (3 * overlap.mean()) - 1,
                                       soft(load.mean() + others) + 1,
                                       soft(load.most + others) + 1,
                                       soft(degree.least - others) - 1,
                                       soft(degree.mean() - others) - 2,
                                       soft(strength.mean() - degree.mean()),
                                       soft(peak.least - count.least) - 1},
                          .capacity = capacity};
  std::ranges::copy(survey_->traits, description.features.begin() + kGroupFeatures);
  return description;
}

}  // namespace coterie::groups
