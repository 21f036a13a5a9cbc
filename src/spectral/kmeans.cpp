#include "spectral/kmeans.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include "core/parallel.hpp"
#include "core/random.hpp"
#include "linalg/dense.hpp"
#include "linalg/vectors.hpp"

namespace coterie {
namespace {

constexpr std::size_t kRestarts = 8;
constexpr int kFailedSwaps = 3;
constexpr double kLeastGain = 1e-4;  // share of the cost, for a step or a swap
constexpr int kMaxIterations = 100;

struct Assignment {
  std::vector<int> labels;
  std::vector<float> squares;  // each point's squared distance to its centre
  double cost = std::numeric_limits<double>::infinity();
};

class Lloyd {
 public:
  Lloyd(const Matrix<float>& points, std::size_t k, std::uint64_t seed, const Grace& grace)
      : points_(points), grace_(grace), random_(seed), centres_(k, points.columns()) {
    for (std::size_t i = 0; i < points.rows(); ++i) {
      lengths_.push_back(dot(points.row(i), points.row(i)));
    }
  }

  Assignment run() {
    std::vector<float> nearest(points_.rows(), 4 * std::ranges::max(lengths_));
    for (std::size_t c = 0; c < centres_.rows() && !grace_.over(); ++c) seed(c, nearest);
    Assignment best = descend();
    // With many clusters, some pair nearly always shares a centre while another cluster has two.
    for (int failures = 0; failures < kFailedSwaps && !grace_.over();) {
      move_centres(best.labels);
      nearest = best.squares;
      seed(least_useful_centre(best), nearest);
      Assignment next = descend();
      if (next.cost < best.cost * (1 - kLeastGain)) {
        best = std::move(next);
      } else {
        ++failures;
      }
    }
    return best;
  }

 private:
  Assignment descend() {
    Assignment result = assign();
    for (int iteration = 0; iteration < kMaxIterations && !grace_.over(); ++iteration) {
      move_centres(result.labels);
      const double before = result.cost;
      result = assign();
      if (result.cost >= before * (1 - kLeastGain)) break;
    }
    return result;
  }

  /// Squared distances: a row for each centre, a column for each point.
  const Matrix<float>& squares_to(const Matrix<float>& centres) {
    squares_.reshape(centres.rows(), points_.rows());
    multiply(Form::abt, centres.view(), points_.view(), squares_.view());
    for (std::size_t c = 0; c < centres.rows(); ++c) {
      const float length = dot(centres.row(c), centres.row(c));
      const auto row = squares_.row(c);
      for (std::size_t i = 0; i < row.size(); ++i) {
        row[i] = std::max(length + lengths_[i] - (2 * row[i]), 0.0F);
      }
    }
    return squares_;
  }

  /// Puts a centre at the best of a few points, drawn in proportion to `nearest`, and updates that.
  void seed(std::size_t centre, std::span<float> nearest) {
    std::vector<double> mass(points_.rows());
    std::inclusive_scan(nearest.begin(), nearest.end(), mass.begin(), std::plus(), 0.0);
    Matrix<float> trials(2 + static_cast<std::size_t>(std::log(centres_.rows())),
                         points_.columns());
    for (std::size_t t = 0; t < trials.rows(); ++t) {
      const auto drawn = std::ranges::lower_bound(mass, random_.uniform() * mass.back());
      std::ranges::copy(points_.row(drawn - mass.begin()), trials.row(t).begin());
    }
    squares_to(trials);
    std::vector<double> costs;
    for (std::size_t t = 0; t < trials.rows(); ++t) {
      const auto row = squares_.row(t);
      for (std::size_t i = 0; i < row.size(); ++i) row[i] = std::min(row[i], nearest[i]);
      costs.push_back(std::reduce(row.begin(), row.end(), 0.0));
    }
    const std::size_t best = std::ranges::min_element(costs) - costs.begin();
    std::ranges::copy(trials.row(best), centres_.row(centre).begin());
    std::ranges::copy(squares_.row(best), nearest.begin());
  }

  /// The centre whose cluster would cost least to merge into another, by Ward's formula.
  [[nodiscard]] std::size_t least_useful_centre(const Assignment& assignment) const {
    std::vector<float> sizes(centres_.rows());
    for (const int label : assignment.labels) ++sizes[label];
    const Matrix<float> inner = product(Form::abt, centres_, centres_);
    std::pair<float, std::size_t> least(std::numeric_limits<float>::infinity(), 0);
    for (std::size_t a = 0; a < sizes.size(); ++a) {
      for (std::size_t b = 0; b < a; ++b) {
        const float square = inner(a, a) + inner(b, b) - (2 * inner(a, b));
        least = std::min(least, {square / ((1 / sizes[a]) + (1 / sizes[b])), a});
      }
    }
    return least.second;
  }

  Assignment assign() {
    const Matrix<float>& squares = squares_to(centres_);
    Assignment result{.labels = std::vector<int>(points_.rows()),
                      .squares = {squares.row(0).begin(), squares.row(0).end()}};
    for (int c = 1; c < static_cast<int>(squares.rows()); ++c) {
      const auto row = squares.row(c);
      for (std::size_t i = 0; i < row.size(); ++i) {
        result.labels[i] = row[i] < result.squares[i] ? c : result.labels[i];
        result.squares[i] = std::min(row[i], result.squares[i]);
      }
    }
    fill_empty_clusters(result);
    result.cost = std::reduce(result.squares.begin(), result.squares.end(), 0.0);
    return result;
  }

  /// Gives each empty cluster the worst-placed point that another cluster can spare.
  void fill_empty_clusters(Assignment& result) const {
    std::vector<std::size_t> sizes(centres_.rows());
    for (const int label : result.labels) ++sizes[label];
    for (std::size_t c = 0; c < sizes.size(); ++c) {
      if (sizes[c] > 0) continue;
      const auto misfit = [&](std::size_t i) {
        return sizes[result.labels[i]] > 1 ? result.squares[i] : -1.0F;
      };
      std::size_t worst = 0;
      for (std::size_t i = 1; i < points_.rows(); ++i) {
        if (misfit(i) > misfit(worst)) worst = i;
      }
      --sizes[result.labels[worst]];
      sizes[c] = 1;
      result.labels[worst] = static_cast<int>(c);
      result.squares[worst] = 0;
    }
  }

  void move_centres(std::span<const int> labels) {
    std::vector<float> sizes(centres_.rows());
    std::ranges::fill(centres_.values(), 0.0F);
    for (std::size_t i = 0; i < labels.size(); ++i) {
      add_scaled(centres_.row(labels[i]), 1.0F, points_.row(i));
      ++sizes[labels[i]];
    }
    for (std::size_t c = 0; c < sizes.size(); ++c) scale(centres_.row(c), 1 / sizes[c]);
  }

  const Matrix<float>& points_;
  const Grace& grace_;
  Random random_;
  std::vector<float> lengths_;
  Matrix<float> centres_;
  Matrix<float> squares_;
};

}  // namespace

std::vector<int> kmeans(const Matrix<float>& points, std::size_t k, std::uint64_t seed,
                        const Grace& grace) {
  const SerialBlas serial;
  std::vector<Assignment> runs(kRestarts);
  for_each_index(kRestarts, 1, [&](std::size_t restart) {
    if (restart > 0 && grace.over()) return;
    runs[restart] = Lloyd(points, k, (seed * kRestarts) + restart, grace).run();
  });
  return std::ranges::min_element(runs, {}, &Assignment::cost)->labels;
}

}  // namespace coterie
