#include "spectral/eigenvectors.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "core/parallel.hpp"
#include "core/random.hpp"
#include "linalg/dense.hpp"
#include "linalg/vectors.hpp"

// Chebyshev-filtered subspace iteration (Zhou, Saad, Tiago & Chelikowsky 2006) on
// A = D^−½ W D^−½, whose spectrum lies in [−1, 1]. It moves a whole block of vectors, so it finds
// repeated and nearly repeated eigenvalues, which single-vector Lanczos silently misses.

namespace coterie {
namespace {

constexpr std::size_t kDenseNodes = 96;
constexpr std::size_t kLanes = 8;  // doubles in the widest register
constexpr std::size_t kGuard = 5;  // least number of vectors beyond those wanted
constexpr double kLogGrowth = 9;   // a filter amplifies by at most e⁹, keeping the block's rank
constexpr int kMaxDegree = 400;
constexpr int kMaxProducts = 6000;
constexpr double kTolerance = 1e-3;  // residual, as a share of the block's Laplacian eigenvalues
constexpr double kLeastResidual = 1e-7;  // A is stored in single precision

/// previous = factor·(A − shift)·current − previous, for one node.
COTERIE_VECTORISED void recur(std::span<const Link> links, std::size_t node, double factor,
                              double shift, const Matrix<double>& current, std::span<double> out) {
  for (std::size_t first = 0; first < out.size(); first += kLanes) {
    std::array<double, kLanes> sum{};
    for (const Link& link : links) {
      const double* in = &current(link.node, first);
#pragma omp simd
      for (std::size_t j = 0; j < kLanes; ++j) sum[j] += link.weight * in[j];
    }
    const double* own = &current(node, first);
#pragma omp simd
    for (std::size_t j = 0; j < kLanes; ++j) {
      out[first + j] = (factor * (sum[j] - (shift * own[j]))) - out[first + j];
    }
  }
}

/// A, with the eigenvalue 1 of each component known and set aside.
class Adjacency {
 public:
  explicit Adjacency(const Graph& graph) : parts_(components(graph)), root_(degrees(graph)) {
    for (double& degree : root_) degree = degree > 0 ? std::sqrt(degree) : 1;
    for (std::size_t node = 0; node < graph.size(); ++node) {
      for (const Link& link : graph[node]) {
        const double weight = link.weight / (root_[node] * root_[link.node]);
        links_.push_back({link.node, static_cast<float>(weight)});
      }
      starts_.push_back(links_.size());
    }
    for (const auto& part : parts_) {
      double volume = 0;
      for (const auto node : part) volume += root_[node] * root_[node];
      for (const auto node : part) root_[node] /= std::sqrt(volume);
    }
  }

  [[nodiscard]] std::size_t nodes() const { return root_.size(); }
  [[nodiscard]] std::size_t known() const { return parts_.size(); }
  [[nodiscard]] std::span<const Link> row(std::size_t node) const {
    return std::span(links_).subspan(starts_[node], starts_[node + 1] - starts_[node]);
  }

  void write_known(Matrix<double>& vectors) const {
    for (std::size_t j = 0; j < std::min(known(), vectors.columns()); ++j) {
      for (const auto node : parts_[j]) vectors(node, j) = root_[node];
    }
  }

  /// out −= factor·UUᵀ·in, where U holds the known eigenvectors.
  void subtract_known(double factor, const Matrix<double>& in, Matrix<double>& out) const {
    for (const auto& part : parts_) {
      std::vector<double> along(in.columns());
      for (const auto node : part) add_scaled(along, root_[node], in.row(node));
      for (const auto node : part) add_scaled(out.row(node), -factor * root_[node], along);
    }
  }

  /// previous = factor·(A − shift)·current − previous
  void step(double factor, double shift, const Matrix<double>& current,
            Matrix<double>& previous) const {
    for_each_index(nodes(), 512, [&](std::size_t node) {
      recur(row(node), node, factor, shift, current, previous.row(node));
    });
  }

 private:
  std::vector<std::vector<std::uint32_t>> parts_;
  std::vector<double> root_;  // D^½·1, of unit length on each component
  std::vector<Link> links_;
  std::vector<std::size_t> starts_ = {0};
};

/// The leading eigenpairs of A after the known ones, as columns.
struct Block {
  std::vector<double> values;
  Matrix<double> vectors;
  bool converged = false;
};

Block solve_dense(const Adjacency& a) {
  Matrix<double> matrix(a.nodes(), a.nodes());
  Matrix<double> identity(a.nodes(), a.nodes());
  for (std::size_t node = 0; node < a.nodes(); ++node) {
    identity(node, node) = 1;
    for (const Link& link : a.row(node)) matrix(node, link.node) = link.weight;
  }
  a.subtract_known(3, identity, matrix);  // sends them below the rest
  auto pairs = symmetric_eigenpairs(std::move(matrix));
  return {
      .values = std::move(pairs.values), .vectors = transposed(pairs.vectors), .converged = true};
}

/// Some consecutive columns.
Matrix<double> read_panel(const Matrix<double>& block, std::size_t first, std::size_t count) {
  Matrix<double> panel(block.rows(), count);
  for (std::size_t i = 0; i < block.rows(); ++i) std::copy_n(&block(i, first), count, &panel(i, 0));
  return panel;
}

void write_panel(const Matrix<double>& panel, std::size_t first, Matrix<double>& block) {
  for (std::size_t i = 0; i < block.rows(); ++i) std::ranges::copy(panel.row(i), &block(i, first));
}

/// Applies the Chebyshev polynomial that is small on [−1, bound]. Returns its degree.
int filter(const Adjacency& a, double bound, Matrix<double>& block, const Grace& grace) {
  const double centre = (bound - 1) / 2;
  const double radius = (bound + 1) / 2;
  const double wanted = kLogGrowth / std::acosh((1 - centre) / radius);
  const int degree = static_cast<int>(std::clamp<double>(wanted, 2, kMaxDegree));
  // Columns do not mix, so each thread keeps a panel of them in its own cache for all the steps.
  for_each_block(block.columns(), kLanes, [&](std::size_t first, std::size_t end) {
    Matrix<double> panel = read_panel(block, first, end - first);
    Matrix<double> previous(panel.rows(), panel.columns());
    for (int order = 1; order <= degree && !grace.over(); ++order) {
      a.step((order == 1 ? 1 : 2) / radius, centre, panel, previous);
      std::swap(panel, previous);
    }
    write_panel(panel, first, block);
  });
  return degree;
}

/// Block Gram–Schmidt, in panels narrow enough that a stop is soon noticed.
void orthonormalise(Matrix<double>& block, const Grace& grace) {
  constexpr std::size_t kPanel = 128;
  std::vector<Matrix<double>> done;
  for (std::size_t first = 0; first < block.columns() && !grace.over(); first += kPanel) {
    Matrix<double> panel = read_panel(block, first, std::min(kPanel, block.columns() - first));
    for (const Matrix<double>& earlier : done) {
      const Matrix<double> along = product(Form::atb, earlier, panel);
      add_scaled(panel.values(), -1.0, product(Form::ab, earlier, along).values());
    }
    orthonormalise_columns(panel);
    write_panel(panel, first, block);
    done.push_back(std::move(panel));
  }
}

/// Rayleigh–Ritz: the best eigenpairs within the span of the columns. Nothing if time runs out.
std::optional<Block> rotate(const Adjacency& a, std::size_t wanted, Matrix<double> span,
                            const Grace& grace) {
  a.subtract_known(1, span, span);
  orthonormalise(span, grace);
  if (grace.over()) return std::nullopt;
  Matrix<double> image(span.rows(), span.columns());
  a.step(1, 0, span, image);
  Matrix<double> projected = product(Form::atb, span, image);
  if (grace.over()) return std::nullopt;
  const auto pairs = symmetric_eigenpairs(std::move(projected));
  if (grace.over()) return std::nullopt;
  Block block{.values = pairs.values, .vectors = product(Form::abt, span, pairs.vectors)};
  if (grace.over()) return block;
  image = product(Form::abt, image, pairs.vectors);
  std::vector<double> squares(wanted);
  for (std::size_t node = 0; node < a.nodes(); ++node) {
    for (std::size_t j = 0; j < wanted; ++j) {
      const double residual = image(node, j) - (block.values[j] * block.vectors(node, j));
      squares[j] += residual * residual;
    }
  }
  const double allowed = std::max(kTolerance * (1 - block.values[wanted]), kLeastResidual);
  block.converged = std::sqrt(std::ranges::max(squares)) <= allowed;
  return block;
}

Block solve_sparse(const Adjacency& a, std::size_t wanted, std::size_t width, std::uint64_t seed,
                   const Grace& grace) {
  Block block{.values = std::vector<double>(width), .vectors = Matrix<double>(a.nodes(), width)};
  Random random(seed);
  for (double& value : block.vectors.values()) value = random.uniform() - 0.5;
  double bound = 0;
  for (int products = 0; !block.converged && products < kMaxProducts;) {
    Matrix<double> span = block.vectors;
    products += filter(a, bound, span, grace);
    std::optional<Block> better = rotate(a, wanted, std::move(span), grace);
    if (!better) break;
    block = std::move(*better);
    // Just below the block, so that it gains on the rest even if all its values are equal.
    bound = std::clamp(block.values.back() - (0.1 * (1 - block.values.back())), -0.99, 1 - 1e-9);
  }
  return block;
}

}  // namespace

Spectrum laplacian_spectrum(const Graph& graph, std::size_t count, std::uint64_t seed,
                            const Grace& grace) {
  const Adjacency a(graph);
  Spectrum spectrum{.values = std::vector<double>(count),
                    .vectors = Matrix<double>(graph.size(), count)};
  a.write_known(spectrum.vectors);
  if (a.known() >= count) return spectrum;

  const SerialBlas serial;
  const std::size_t wanted = count - a.known();
  const std::size_t width = (wanted + (wanted / 5) + kGuard + kLanes - 1) / kLanes * kLanes;
  const Block block = graph.size() <= std::max(kDenseNodes, a.known() + (3 * width))
                          ? solve_dense(a)
                          : solve_sparse(a, wanted, width, seed, grace);
  for (std::size_t j = 0; j < wanted; ++j) {
    spectrum.values[a.known() + j] = std::max(1 - block.values[j], 0.0);
  }
  for (std::size_t node = 0; node < graph.size(); ++node) {
    std::copy_n(&block.vectors(node, 0), wanted, &spectrum.vectors(node, a.known()));
  }
  spectrum.converged = block.converged;
  return spectrum;
}

}  // namespace coterie
