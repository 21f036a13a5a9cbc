#include "groups/inference/migration.hpp"

#include <algorithm>
#include <initializer_list>
#include <span>

#include "groups/inference/networks.hpp"

namespace coterie::groups {
namespace {

constexpr std::size_t kVersion1Parameters = 4550;

/// A number of inputs or units, in the old version and today.
struct Width {
  std::size_t then = 0;
  std::size_t now = 0;
};

/// Reads old parameters, and writes them with zeros between.
class Padder {
 public:
  explicit Padder(std::span<const float> old) : old_(old) {}

  /// Takes the old widths of the two hidden layers.
  template <class Net>
  void network(std::initializer_list<Width> inputs, std::size_t first, std::size_t second) {
    const auto [ignored, first_now, second_now, outputs] = Net::kWidths;
    layer(inputs, {first, first_now});
    layer({{first, first_now}}, {second, second_now});
    layer({{second, second_now}}, {outputs, outputs});
  }

  std::vector<float> padded;

 private:
  void layer(std::initializer_list<Width> inputs, Width units) {
    rows({1, 1}, units);  // The biases.
    for (const Width run : inputs) rows(run, units);
  }

  void rows(Width run, Width units) {
    const std::size_t first = padded.size();
    padded.resize(first + (run.now * units.now));
    for (std::size_t row = 0; row < run.then; ++row) {
      std::ranges::copy(old_.first(units.then), &padded[first + (row * units.now)]);
      old_ = old_.subspan(units.then);
    }
  }

  std::span<const float> old_;
};

}  // namespace

std::vector<float> migrate(std::vector<float> parameters) {
  if (parameters.size() != kVersion1Parameters) return parameters;
  constexpr Width kOfGroup{24, kGroupFeatures};
  constexpr Width kOfSurvey{12, Survey::kTraits};
  Padder padder(parameters);
  padder.network<OddsNetwork>({kOfGroup, kOfSurvey}, 32, 16);
  padder.network<GlanceNetwork>({{25, GlanceNetwork::kWidths[0]}}, 24, 8);
  padder.network<JudgeNetwork>({kOfGroup, kOfSurvey, {15, JudgeNetwork::kWidths[0] - kFeatures}},
                               32, 8);
  return std::move(padder.padded);
}

}  // namespace coterie::groups
