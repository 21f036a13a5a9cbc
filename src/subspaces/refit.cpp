#include "subspaces/refit.hpp"

#include <algorithm>
#include <cmath>

#include "core/parallel.hpp"
#include "linalg/dense.hpp"
#include "linalg/vectors.hpp"

namespace coterie {
namespace {

constexpr float kRidge = 1e-3F;  // ε
/// Real clusters are only roughly subspaces, so the graph's label stands unless its misfit is this
/// many times the least.
constexpr float kMargin = 1.5F;
constexpr int kPasses = 3;

/// From the smaller of MᵀM and MMᵀ, which share their eigenvalues σ²: rows σ·v / √(σ² + εm).
Matrix<float> soft_basis(const Matrix<float>& members) {
  const bool tall = members.rows() > members.columns();
  auto [squares, vectors] =
      symmetric_eigenpairs(product(tall ? Form::atb : Form::abt, members, members));
  for (std::size_t j = 0; j < squares.size(); ++j) {
    const float square = std::max(squares[j], 0.0F);
    const float ridged = square + (kRidge * static_cast<float>(members.rows()));
    scale(vectors.row(j), std::sqrt((tall ? square : 1) / ridged));
  }
  return tall ? vectors : product(Form::ab, vectors, members);
}

}  // namespace

Subspaces::Subspaces(const Matrix<float>& points, std::span<const int> labels,
                     const RunControl& control)
    : control_(control), bases_(std::ranges::max(labels) + 1), sizes_(bases_.size()) {
  for_each_index(bases_.size(), 1, [&](std::size_t cluster) {
    sizes_[cluster] = std::ranges::count(labels, cluster);
    if (sizes_[cluster] == 0 || control.stopped()) return;
    Matrix<float> members(sizes_[cluster], points.columns());
    for (std::size_t i = 0, next = 0; next < members.rows(); ++i) {
      if (labels[i] != static_cast<int>(cluster)) continue;
      std::ranges::copy(points.row(i), members.row(next++).begin());
    }
    bases_[cluster] = soft_basis(members);
  });
}

std::size_t Subspaces::reassign(const Matrix<float>& points, std::span<int> labels,
                                bool members) const {
  std::vector<int> proposed(labels.begin(), labels.end());
  for_each_block(points.rows(), 256, [&](std::size_t begin, std::size_t end) {
    if (control_.stopped()) return;
    Matrix<float> misfits(end - begin, bases_.size());
    Matrix<float> along;
    for (std::size_t c = 0; c < bases_.size(); ++c) {
      along.reshape(end - begin, bases_[c].rows());
      multiply(Form::abt, points.view().slice(begin, end - begin), bases_[c].view(), along.view());
      for (std::size_t i = 0; i < along.rows(); ++i) {
        misfits(i, c) = 1 - dot(along.row(i), along.row(i));
      }
    }
    for (std::size_t i = begin; i < end; ++i) {
      if (labels[i] < 0) continue;
      const auto misfit = misfits.row(i - begin);
      float& own = misfit[labels[i]];
      if (members) {  // Sherman–Morrison
        const float leverage = own / (kRidge * static_cast<float>(sizes_[labels[i]]));
        own = std::min(own / std::max(1 - leverage, 1e-6F), 1.0F);
      }
      const auto least = std::ranges::min_element(misfit);
      if (*least * kMargin < own) proposed[i] = static_cast<int>(least - misfit.begin());
    }
  });
  std::vector<std::size_t> staying(bases_.size());
  for (std::size_t i = 0; i < labels.size(); ++i) {
    if (labels[i] >= 0 && proposed[i] == labels[i]) ++staying[labels[i]];
  }
  std::size_t moved = 0;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    if (proposed[i] == labels[i] || (members && staying[labels[i]] == 0)) continue;
    labels[i] = proposed[i];
    ++moved;
  }
  return moved;
}

void refit(const Matrix<float>& points, std::span<int> labels, const RunControl& control) {
  for (int pass = 0; pass < kPasses; ++pass) {
    if (Subspaces(points, labels, control).reassign(points, labels, true) == 0) return;
  }
}

}  // namespace coterie
