#pragma once

#include <array>
#include <bitset>
#include <span>
#include <vector>

#include "groups/inference/survey.hpp"
#include "groups/model/key_table.hpp"
#include "groups/model/work.hpp"

namespace coterie::groups {

inline constexpr int kGroupFeatures = 32;
inline constexpr int kFeatures = kGroupFeatures + Survey::kTraits;

/// How a clique sits in the counts, in numbers of order one. None depends on any answer.
struct Description {
  std::array<float, kFeatures> features{};
  double capacity = 0;  ///< Its least count, which bounds its weight.
};

/// A piece of pair counts, indexed to find any pair and to describe any clique.
class PairGraph {
 public:
  /// The piece's `origin` must be vertices of what was surveyed.
  PairGraph(const Piece& piece, const Survey& survey);

  [[nodiscard]] const Piece& piece() const { return *piece_; }
  /// Weights that are not whole are taken as one, as in the survey.
  [[nodiscard]] double count(Row row) const { return counted_ ? piece_->counts[row] : 1; }
  /// A set's key is the exclusive or of its members', so one operation adds or removes a member.
  [[nodiscard]] Key key(Vertex vertex) const { return keys_[vertex]; }
  [[nodiscard]] Key key(std::span<const Vertex> set) const;
  /// The row of a pair, or KeyTable::kAbsent.
  [[nodiscard]] Row row(Key pair) const { return rows_.find(pair); }
  [[nodiscard]] Row row(Vertex a, Vertex b) const { return row(key(a) ^ key(b)); }
  void for_each_row(std::span<const Vertex> clique, auto&& visit) const {
    for (std::size_t i = 1; i < clique.size(); ++i) {
      for (const Vertex earlier : clique.first(i)) visit(row(earlier, clique[i]));
    }
  }
  /// What describing every pair costs, which the constructor does.
  [[nodiscard]] static Work work_to_build(const Piece& piece);

  /// `clique` is ascending.
  [[nodiscard]] Description describe(std::span<const Vertex> clique) const;

 private:
  /// A vertex's neighbours. In a larger piece several share a bit, so counts of them are estimates.
  using Neighbours = std::bitset<1024>;
  struct Tie {
    float triangles = 0;
    float room = 0;  ///< The weight that its triangles could take.
    float log_count = 0;
    float log_triangles = 0;
    float overlap = 0;   ///< The Jaccard index of its ends' neighbourhoods.
    float log_load = 0;  ///< Its count against the room in its triangles.
    float lean = 0;  ///< Of its quieter end's counts, the share that groups with both could give.
  };

  /// Whom a vertex is most often with.
  struct Habit {
    Vertex mate = 0;
    float lean = 0;     ///< Of its counts, the share that groups with its mate could give.
    float overlap = 0;  ///< The mean over its ties.
  };

  void find_triangles();
  void describe_ties();
  [[nodiscard]] const Survey::Activity& activity(Vertex vertex) const {
    return survey_->activity[piece_->origin[vertex]];
  }

  const Piece* piece_;
  const Survey* survey_;
  bool counted_;
  std::vector<Neighbours> neighbours_;
  std::vector<Key> keys_;
  KeyTable rows_;
  std::vector<Tie> ties_;
  std::vector<Habit> habits_;
};

}  // namespace coterie::groups
