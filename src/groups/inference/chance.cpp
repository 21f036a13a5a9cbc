#include "groups/inference/chance.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "core/random.hpp"
#include "groups/inference/spread.hpp"

namespace coterie::groups {
namespace {

/// The traits come from about this many evenly spaced rows, and this many neighbours of each.
constexpr Row kSampledRows = 4000;
constexpr std::size_t kSampledNeighbours = 64;

/// The random graph with given expected degrees: a and b are joined at odds x_a·x_b. Vertices whose
/// degrees are within 4% share their x.
class DegreeModel {
 public:
  explicit DegreeModel(const Survey& survey) : survey_(&survey) {
    for (Vertex vertex = 0; vertex < survey.activity.size(); ++vertex) {
      ranks_.resize(std::max(ranks_.size(), rank_of(vertex) + 1));
      ++ranks_[rank_of(vertex)].vertices;
      ranks_[rank_of(vertex)].degree += survey.activity[vertex].degree;
    }
    std::vector<Rank*> held;
    for (Rank& rank : ranks_) {
      if (rank.vertices == 0) continue;
      rank.degree = std::exp(rank.degree / rank.vertices);
      rank.x = rank.degree / std::sqrt(2.0 * survey.rows);
      held.push_back(&rank);
    }
    for (int round = 0; round < 20; ++round) {
      for (Rank* rank : held) refit(*rank, held);
    }
  }

  [[nodiscard]] double chance(Vertex a, Vertex b) const { return chance(at(a), at(b)); }

  /// The chance of joining a and b, given that a is joined to `of_a` and b to `of_b`. As the
  /// degrees are known, each of those leaves one pair fewer to draw.
  [[nodiscard]] double chance(Vertex a, Vertex of_a, Vertex b, Vertex of_b) const {
    const double plain = chance(a, b);
    const auto kept = [&](Vertex vertex, Vertex known) {
      return std::max(0.0, 1 - ((1 - plain) * (1 - chance(vertex, known)) / at(vertex).variance));
    };
    return plain * kept(a, of_a) * kept(b, of_b);
  }

 private:
  struct Rank {
    double vertices = 0;
    double degree = 0;
    double x = 0;
    double variance = 0;  ///< Of its degree under the model.
  };

  static double chance(const Rank& a, const Rank& b) { return a.x * b.x / (1 + (a.x * b.x)); }

  /// Goes half the way to the odds that give the rank its degree.
  void refit(Rank& rank, std::span<Rank* const> held) const {
    double degree = 0;
    rank.variance = 1e-6;
    for (const Rank* other : held) {
      const double p = chance(rank, *other);
      const double joined = p * (other->vertices - flag(other == &rank));
      degree += joined;
      rank.variance += joined * (1 - p);
    }
    const double most = static_cast<double>(survey_->activity.size()) - 0.9;
    rank.x *= std::sqrt(rank.degree / degree * (most - degree) / std::max(most - rank.degree, 0.1));
  }

  [[nodiscard]] std::size_t rank_of(Vertex vertex) const {
    return static_cast<std::size_t>(24 * survey_->activity[vertex].degree);
  }
  [[nodiscard]] const Rank& at(Vertex vertex) const { return ranks_[rank_of(vertex)]; }

  const Survey* survey_;
  std::vector<Rank> ranks_;
};

/// Pearson's, shrunk towards zero where there is little to go on.
class Correlation {
 public:
  void add(double x, double y, double weight = 1) {
    const std::array terms{1.0, x, y, x * x, y * y, x * y};
    for (std::size_t i = 0; i < terms.size(); ++i) sums_[i] += weight * terms[i];
  }
  [[nodiscard]] double value() const {
    const auto [n, x, y, xx, yy, xy] = sums_;
    return (xy - (x * y / n)) / std::sqrt((1 + xx - (x * x / n)) * (1 + yy - (y * y / n)));
  }

 private:
  std::array<double, 6> sums_{1};
};

class Comparison {
 public:
  Comparison(const Piece& whole, const Lists& incident, const Survey& survey)
      : whole_(&whole), incident_(&incident), survey_(&survey), model_(survey) {}

  void add(Row row) {
    const Closure closure = close(row);
    const double chance = model_.chance(whole_->subsets[row][0], whole_->subsets[row][1]);
    // A group adds a triangle only where chance had not, and a row counts by its precision.
    const double signal = std::pow(1 - chance, 3);
    const double weight = signal / (1 + closure.variance);
    information_ += weight * signal;
    triangles_ += weight * closure.triangles;
    squares_ += weight * closure.squares;
    chance_.add(static_cast<float>(chance));
    noise_.add(static_cast<float>(std::log1p(closure.variance)));
    heavy_closes_.add(surplus(row), std::asinh(closure.triangles * (1 - chance) /
                                               std::sqrt(1 + closure.variance)));
    const auto log_count = static_cast<float>(std::log(whole_->counts[row]));
    log_count_.add(log_count);
    log_count_squared_.add(log_count * log_count);
  }

  [[nodiscard]] std::array<float, Survey::kChanceTraits> values() const {
    // Each is most telling near zero.
    const auto stretched = [](double value) { return static_cast<float>(std::asinh(8 * value)); };
    const float variance = log_count_squared_.mean() - (log_count_.mean() * log_count_.mean());
    return {(3 * std::sqrt(chance_.mean())) - 1.5F,
            noise_.mean() - 1,
            static_cast<float>(std::log(information_) / 2) - 2.5F,
            stretched(triangles_ / information_) - 2,
            stretched((triangles_ - squares_) / information_) - 2,
            stretched(sides_alike_.value()) - 1,
            stretched(heavy_closes_.value()) - 1,
            (2 * std::sqrt(std::clamp(variance, 0.0F, 4.0F))) - 1};
  }

 private:
  /// The paths through a row that a pair closes, beyond chance. Communities close those of three
  /// pairs into squares about as readily as those of two into triangles. Groups do not.
  struct Closure {
    double triangles = 0;
    double squares = 0;
    double variance = 0;  ///< Of the triangles, by chance.
  };

  Closure close(Row row) {
    const Subsets& pairs = whole_->subsets;
    const Vertex quiet = pairs[row][0];
    const Vertex busy = pairs[row][1];
    const std::span<const Row> sides = (*incident_)[quiet];
    const std::span<const Row> far_sides = (*incident_)[busy];
    const std::size_t stride = 1 + (sides.size() / kSampledNeighbours);
    const auto scale = static_cast<double>(stride);
    Closure closure;
    for (std::size_t i = random_.below(stride); i < sides.size(); i += stride) {
      if (sides[i] == row) continue;
      const Vertex third = other_end(pairs, sides[i], quiet);
      const std::optional<Row> closing = row_of(pairs, third, busy);
      const double chance = model_.chance(third, quiet, busy, quiet);
      closure.triangles += scale * (flag(closing.has_value()) - chance);
      closure.variance += scale * chance * (1 - chance);
      if (closing) {
        sides_alike_.add(surplus(sides[i]), surplus(*closing),
                         scale / static_cast<double>(sides.size()));
      }
      const Vertex fourth = other_end(pairs, far_sides[random_.below(far_sides.size())], busy);
      if (fourth == quiet || fourth == third) continue;
      closure.squares += scale * (flag(row_of(pairs, third, fourth).has_value()) -
                                  model_.chance(third, quiet, fourth, busy));
    }
    return closure;
  }

  /// The logarithm of a count over the mean count of its ends.
  [[nodiscard]] double surplus(Row row) const {
    double value = std::log(whole_->counts[row]);
    for (const Vertex end : whole_->subsets[row]) {
      value -= (survey_->activity[end].strength - survey_->activity[end].degree) / 2;
    }
    return value;
  }

  const Piece* whole_;
  const Lists* incident_;
  const Survey* survey_;
  DegreeModel model_;
  Random random_{0};
  double information_ = 2;
  double triangles_ = 0;
  double squares_ = 0;
  Spread chance_;
  Spread noise_;
  Spread log_count_;
  Spread log_count_squared_;
  Correlation sides_alike_;   ///< Of the counts on two sides of a triangle.
  Correlation heavy_closes_;  ///< Of a pair's count and its triangles.
};

}  // namespace

std::array<float, Survey::kChanceTraits> against_chance(const Piece& whole, const Lists& incident,
                                                        const Survey& survey) {
  Comparison comparison(whole, incident, survey);
  for (Row row = 0; row < survey.rows; row += 1 + (survey.rows / kSampledRows)) comparison.add(row);
  return comparison.values();
}

}  // namespace coterie::groups
