#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>
#include <numeric>
#include <tuple>
#include <utility>
#include <vector>

#include "coterie/error.hpp"
#include "coterie/report.hpp"
#include "report/page_data.hpp"
#include "report/pages.hpp"

namespace coterie {
namespace {

using report::PageData;

/// The side of the affinity matrix as drawn. With more points, each cell sums a block of them.
constexpr std::size_t kMaxCells = 320;

double thousandths(double value) { return std::round(1000 * value) / 1000; }

void validate(const ClusterResult& result, std::span<const std::string> names) {
  const std::size_t rows = result.labels.size();
  const auto is_label = [&](int label) { return label >= kNoCluster && label < result.clusters; };
  const auto joins_rows = [&](const Edge& edge) { return std::max(edge.from, edge.to) < rows; };
  if ((!names.empty() && names.size() != rows) ||
      result.embedding.size() != rows * result.clusters ||
      !std::ranges::all_of(result.labels, is_label) ||
      !std::ranges::all_of(result.affinity, joins_rows)) {
    throw InputError("the names, labels, embedding and affinities must be of the same rows");
  }
}

/// Row c is the unit vector along the mean of cluster c in the embedding.
std::vector<double> find_centres(const ClusterResult& result) {
  const std::size_t k = result.clusters;
  std::vector<double> centres(k * k);
  for (std::size_t row = 0; row < result.labels.size(); ++row) {
    if (result.labels[row] == kNoCluster) continue;
    for (std::size_t j = 0; j < k; ++j) {
      centres[result.labels[row] * k + j] += result.embedding[row * k + j];
    }
  }
  for (std::size_t c = 0; c < k; ++c) {
    const auto centre = std::span(centres).subspan(c * k, k);
    const double norm =
        std::sqrt(std::inner_product(centre.begin(), centre.end(), centre.begin(), 0.0));
    for (double& value : centre) value = norm > 0 ? value / norm : 0;
  }
  return centres;
}

/// The centres are nearly orthogonal, so principal components would pile most of them up. Instead
/// each has an anchor on a circle, which pulls a row by the square of their cosine. Returns each
/// row's fit: its cosine with its own cluster's centre.
std::vector<double> add_embedding(PageData& data, const ClusterResult& result) {
  using Place = std::complex<double>;
  const std::size_t k = result.clusters;
  const std::vector<double> centres = find_centres(result);
  std::vector<Place> anchors(k);
  for (std::size_t c = 0; c < k; ++c) {
    anchors[c] = std::polar(1.0, 2 * std::numbers::pi * static_cast<double>(c) / result.clusters);
  }

  std::vector<double> fits(result.labels.size());
  std::vector<Place> places(result.labels.size());
  for (std::size_t row = 0; row < places.size(); ++row) {
    const auto point = std::span(result.embedding).subspan(row * k, k);
    double pull = 0;
    for (std::size_t c = 0; c < k; ++c) {
      const double cosine = std::transform_reduce(point.begin(), point.end(), &centres[c * k], 0.0);
      if (std::cmp_equal(c, result.labels[row])) fits[row] = cosine;
      if (cosine <= 0) continue;
      places[row] += cosine * cosine * anchors[c];
      pull += cosine * cosine;
    }
    places[row] /= std::max(1.0, pull);
  }
  data.add_list("x", places, [](Place place) { return thousandths(place.real()); });
  data.add_list("y", places, [](Place place) { return thousandths(place.imag()); });
  data.add_list("fits", fits, thousandths);
  return fits;
}

/// The affinity matrix of the clustered rows, sorted by cluster and then from the best fit down.
void add_matrix(PageData& data, const ClusterResult& result, std::span<const double> fits) {
  std::vector<std::size_t> sorted;
  for (std::size_t row = 0; row < fits.size(); ++row) {
    if (result.labels[row] != kNoCluster) sorted.push_back(row);
  }
  std::ranges::sort(
      sorted, {}, [&](std::size_t row) { return std::tuple(result.labels[row], -fits[row], row); });
  const std::size_t side = std::min(sorted.size(), kMaxCells);
  std::vector<std::size_t> cell_of(fits.size(), side);
  for (std::size_t i = 0; i < sorted.size(); ++i) cell_of[sorted[i]] = i * side / sorted.size();

  std::vector<double> cells(side * side);
  for (const Edge& edge : result.affinity) {
    const auto [low, high] = std::minmax(cell_of[edge.from], cell_of[edge.to]);
    if (high == side) continue;
    cells[low * side + high] += edge.weight;
    cells[high * side + low] += edge.weight;
  }
  const double most = cells.empty() ? 0 : std::ranges::max(cells);
  data.add_list("cells", cells, [&](double sum) { return sum > 0 ? thousandths(sum / most) : 0; });
}

/// For each cluster, its affinity within itself and in all, and the other one with the most.
void add_links(PageData& data, const ClusterResult& result) {
  const std::size_t k = result.clusters;
  std::vector<double> links(k * k);
  for (const Edge& edge : result.affinity) {
    const int from = result.labels[edge.from];
    const int to = result.labels[edge.to];
    if (from == kNoCluster || to == kNoCluster) continue;
    links[from * k + to] += edge.weight;
    links[to * k + from] += edge.weight;
  }
  std::vector<double> within(k);
  std::vector<double> total(k);
  std::vector<double> nearest(k, NAN);
  for (std::size_t c = 0; c < k; ++c) {
    const auto row = std::span(links).subspan(c * k, k);
    total[c] = std::reduce(row.begin(), row.end());
    std::swap(within[c], row[c]);
    const auto most = std::ranges::max_element(row);
    if (*most > 0) nearest[c] = static_cast<double>(most - row.begin());
  }
  data.add_list("within", within);
  data.add_list("total", total);
  data.add_list("nearest", nearest);
}

}  // namespace

std::string report_clusters(const ClusterResult& result, std::span<const std::string> names,
                            std::string_view title) {
  validate(result, names);
  PageData data;
  data.add("title", title);
  data.add("summary", summarise(result));
  data.add("status", to_string(result.status));
  data.add("method", result.method);
  data.add("gap", result.gap);
  data.add("clusters", result.clusters);
  data.add_list("eigenvalues", result.eigenvalues);
  data.add_list("names", names);
  data.add_list("labels", result.labels);

  const std::vector<double> fits = add_embedding(data, result);
  add_matrix(data, result, fits);
  add_links(data, result);
  return data.fill(report::clusters_page());
}

}  // namespace coterie
