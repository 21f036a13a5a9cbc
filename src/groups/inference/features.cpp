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
      counted_(is_counted(piece)),
      neighbours_(piece.subsets.vertices()),
      keys_(piece.subsets.vertices()),
      rows_(piece.subsets.rows()),
      ties_(piece.subsets.rows()),
      habits_(piece.subsets.vertices()) {
  const Subsets& pairs = piece.subsets;
  Random random(0);
  for (Key& key : keys_) key = random.bits();
  for (Row row = 0; row < pairs.rows(); ++row) {
    rows_.insert(key(pairs[row]), row);
    for (const Vertex end : pairs[row]) {
      neighbours_[end].set(other_end(pairs, row, end) % Neighbours().size());
    }
  }
  find_triangles();
  describe_ties();
}

void PairGraph::find_triangles() {
  const Subsets& pairs = piece_->subsets;
  const auto add = [&](Row row, Row side, Row other_side) {
    ++ties_[row].triangles;
    ties_[row].room += static_cast<float>(std::min(count(side), count(other_side)));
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
}

void PairGraph::describe_ties() {
  const Subsets& pairs = piece_->subsets;
  for (Row row = 0; row < pairs.rows(); ++row) {
    Tie& tie = ties_[row];
    const float degrees =
        std::exp(activity(pairs[row][0]).degree) + std::exp(activity(pairs[row][1]).degree);
    tie.log_count = std::log(static_cast<float>(count(row)));
    tie.log_triangles = std::log(1 + tie.triangles);
    tie.overlap = (tie.triangles + 1) / (degrees - tie.triangles - 1);
    tie.log_load = tie.log_count - std::log(1 + tie.room);
    for (const Vertex end : pairs[row]) {
      Habit& habit = habits_[end];
      const float lean =
          (tie.room + static_cast<float>(count(row))) * std::exp(-activity(end).strength);
      tie.lean = std::max(tie.lean, lean);
      habit.overlap += tie.overlap * std::exp(-activity(end).degree);
      if (lean <= habit.lean) continue;
      habit.lean = lean;
      habit.mate = other_end(pairs, row, end);
    }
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
  Spread counts, once, triangles, overlap, load, lift, degree, strength, peak, lean, parted, closed;
  double capacity = std::numeric_limits<double>::infinity();
  float at_capacity = 0;
  Neighbours common = neighbours_[clique[0]];
  float fewest_triangles = std::numeric_limits<float>::infinity();
  for (std::size_t i = 0; i < clique.size(); ++i) {
    common &= neighbours_[clique[i]];
    degree.add(activity(clique[i]).degree);
    strength.add(activity(clique[i]).strength);
    peak.add(activity(clique[i]).peak);
    const Habit& habit = habits_[clique[i]];
    parted.add(std::ranges::binary_search(clique, habit.mate) ? 0 : habit.lean * habit.lean);
    closed.add(habit.overlap);
    for (const Vertex earlier : clique.first(i)) {
      const Row pair = row(earlier, clique[i]);
      const Tie& tie = ties_[pair];
      if (count(pair) < capacity) at_capacity = 0;
      capacity = std::min(capacity, count(pair));
      at_capacity += flag(count(pair) == capacity);
      lean.add(tie.lean);
      fewest_triangles = std::min(fewest_triangles, tie.triangles);
      counts.add(tie.log_count);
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
  Description description{
      .features = {flag(clique.size() == 2),
                   flag(clique.size() == 3),
                   soft(others),
                   soft(counts.least),
                   soft(counts.mean()),
                   soft(counts.most) - 1,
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
                   soft(peak.least - counts.least) - 1,
                   soft((2 * degree.mean()) - std::log(2.0F * static_cast<float>(survey_->rows))) +
                       1,
                   soft(degree.most - degree.least) - 1,
                   at_capacity / counts.number,
                   (4 * lean.least) - 2,
                   (4 * lean.mean()) - 2,
                   (3 * parted.most) - 1,
                   (3 * parted.mean()) - 1,
                   (4 * closed.mean()) - 1.5F},
      .capacity = capacity};
  std::ranges::copy(survey_->traits, description.features.begin() + kGroupFeatures);
  return description;
}

}  // namespace coterie::groups
