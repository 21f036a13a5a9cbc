#include "groups/inference/survey.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

#include "core/random.hpp"
#include "groups/inference/chance.hpp"
#include "groups/inference/spread.hpp"

namespace coterie::groups {
namespace {

/// The traits are means over about this many evenly spaced rows.
constexpr Row kSampledRows = 4000;

/// Means over rows, and what is made of them.
class Traits {
 public:
  void add(const Piece& whole, const Lists& incident, Row row) {
    const Subsets& pairs = whole.subsets;
    const Vertex quiet = pairs[row][0];
    const Vertex busy = pairs[row][1];
    const double count = whole.counts[row];
    double room = 0;  // The most that larger groups can add to the count.
    double ties = 0;
    thirds_.clear();
    for (const Row side : incident[quiet]) {
      const Vertex third = other_end(pairs, side, quiet);
      const std::optional<Row> closing = row_of(pairs, third, busy);
      if (!closing) continue;
      thirds_.push_back(third);
      room += std::min(whole.counts[side], whole.counts[*closing]);
      std::array counts{count, whole.counts[side], whole.counts[*closing]};
      std::ranges::sort(counts);
      ties += counts[0] == counts[1] ? 1 : 0;
    }
    const auto triangles = static_cast<float>(thirds_.size());
    const auto degree = static_cast<float>(incident[quiet].size());

    // A pair on t triangles lies in at most 2^t distinct groups, so a higher count proves a repeat.
    const double distinct = std::min<double>(std::exp2(triangles), 1 + room);
    testable_ += 1 / (distinct * distinct);
    repeated_ += count > distinct ? 1 : 0;
    alone_.add(flag(triangles == 0));
    sparse_.add(1 / (1 + triangles));
    log_count_.add(static_cast<float>(std::log(std::max(count, 1.0))));
    once_.add(flag(count == 1));
    load_.add(static_cast<float>(count / (count + room)));
    log_triangles_.add(std::log1p(triangles));
    closure_.add((1 + triangles) / degree);
    nested_.add(flag(1 + triangles == degree));
    inequality_.add(std::log(static_cast<float>(incident[busy].size()) / degree));
    if (triangles > 0) tied_.add(static_cast<float>(ties) / triangles);
    for (int draw = 0; draw < 4 && triangles > 1; ++draw) {
      const std::size_t first = random_.below(thirds_.size());
      const std::size_t second = (first + 1 + random_.below(thirds_.size() - 1)) % thirds_.size();
      solidity_.add(flag(row_of(pairs, thirds_[first], thirds_[second]).has_value()));
    }
  }

  [[nodiscard]] std::array<float, Survey::kPlainTraits> values() const {
    const auto log_share = [](float share) { return 1 + (std::log(share + 0.005F) / 2); };
    return {static_cast<float>(2 * std::sqrt(repeated_ / (1 + repeated_ + testable_))),
            log_share(alone_.mean()) + 0.5F,
            log_share(sparse_.mean()),
            2 * std::log1p(std::min(log_count_.mean(), 4.0F)) - 1,
            (log_triangles_.mean() / 2) - 1,
            (4 * closure_.mean()) - 2.5F,
            log_share(nested_.mean()),
            inequality_.mean() - 1,
            (4 * tied_.mean()) - 3,
            (4 * solidity_.mean()) - 3,
            (4 * once_.mean()) - 2,
            log_share(load_.mean())};
  }

 private:
  double testable_ = 0;
  double repeated_ = 0;
  Spread alone_;   ///< Pairs on no triangle.
  Spread sparse_;  ///< Or on few.
  Spread log_count_;
  Spread once_;
  Spread load_;  ///< A count against the room in its triangles.
  Spread log_triangles_;
  Spread closure_;     ///< Of the quieter end's neighbours, those that the busier one shares.
  Spread nested_;      ///< Pairs where that is all of them.
  Spread inequality_;  ///< Of the two ends' degrees.
  Spread tied_;      ///< Triangles whose two least counts are equal, as one group would leave them.
  Spread solidity_;  ///< Two triangles on a pair that make a clique of four.
  Random random_{0};
  std::vector<Vertex> thirds_;
};

}  // namespace

std::optional<Row> row_of(const Subsets& pairs, Vertex a, Vertex b) {
  const RowRange found = pairs.starting_with(std::array{std::min(a, b), std::max(a, b)});
  return found.size() == 0 ? std::nullopt : std::optional(found.begin);
}

bool is_counted(const Piece& piece) {
  return std::ranges::all_of(piece.counts, [](double count) { return count == std::floor(count); });
}

Survey::Survey(const Piece& whole) : rows(whole.subsets.rows()) {
  if (whole.subsets.order() != 2) {
    std::ranges::copy(kBeyondChance, traits.begin() + kPlainTraits);
    return;
  }
  if (!is_counted(whole)) {
    Piece plain = whole;
    std::ranges::fill(plain.counts, 1);
    *this = Survey(plain);
    return;
  }
  const Lists incident = incident_rows(whole.subsets);
  const auto scale =
      static_cast<float>(std::sqrt(2 * std::reduce(whole.counts.begin(), whole.counts.end())));
  for (Vertex vertex = 0; vertex < incident.size(); ++vertex) {
    float strength = 0;
    float peak = 0;
    for (const Row row : incident[vertex]) {
      strength += static_cast<float>(whole.counts[row]);
      peak = std::max(peak, static_cast<float>(whole.counts[row]));
    }
    activity.push_back({.degree = std::log(static_cast<float>(incident[vertex].size())),
                        .strength = std::log(strength),
                        .peak = std::log(peak),
                        .share = std::log(strength / scale)});
  }

  Traits sampled;
  for (Row row = 0; row < rows; row += 1 + (rows / kSampledRows)) sampled.add(whole, incident, row);
  std::ranges::copy(against_chance(whole, incident, *this),
                    std::ranges::copy(sampled.values(), traits.begin()).out);
}

Survey Survey::among(std::span<const Vertex> origin) const {
  Survey part;
  part.rows = rows;
  part.traits = traits;
  if (!activity.empty()) {
    for (const Vertex vertex : origin) part.activity.push_back(activity[vertex]);
  }
  return part;
}

}  // namespace coterie::groups
