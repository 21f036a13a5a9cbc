#include "lasso/products.hpp"

#include <algorithm>

#include "linalg/dense.hpp"
#include "linalg/vectors.hpp"

namespace coterie {
namespace {

/// out = whole − Σ β_i·rows_i over the set's atoms.
COTERIE_VECTORISED void subtract_fit(std::span<const float> whole, const WorkingSet& set,
                                     const Matrix<float>& rows, std::span<float> out) {
  std::ranges::copy(whole, out.begin());
  for (std::size_t i = 0; i < set.beta.size(); ++i) {
    add_scaled(out, -set.beta[i], rows.row((set.groups[i / set.q] * set.q) + (i % set.q)));
  }
}

COTERIE_VECTORISED float vectorised_dot(std::span<const float> a, std::span<const float> b) {
  return dot(a, b);
}

}  // namespace

Products::Products(const Dictionary& dictionary, const Matrix<float>& gram,
                   View<const float> targets, const RunControl& control)
    : dictionary_(dictionary), gram_(gram), control_(control), points_(targets) {
  if (gram.rows() == 0) return;
  targets_.reshape(targets.rows, dictionary.atoms.rows());
  inner_products(targets, dictionary.atoms.view(), targets_.view(), control);
}

float Products::target(std::size_t problem, std::size_t atom) const {
  return gram_.rows() > 0 ? targets_(problem, atom)
                          : vectorised_dot(points_.row(problem), dictionary_.atoms.row(atom));
}

const Matrix<float>& Products::correlate(std::span<const WorkingSet> sets,
                                         std::span<const std::size_t> open) {
  const Matrix<float>& atoms = dictionary_.atoms;
  correlations_.reshape(open.size(), atoms.rows());
  if (gram_.rows() > 0) {
    for (std::size_t i = 0; i < open.size(); ++i) {
      subtract_fit(targets_.row(open[i]), sets[open[i]], gram_, correlations_.row(i));
    }
  } else {
    scratch_.reshape(open.size(), atoms.columns());
    for (std::size_t i = 0; i < open.size(); ++i) {
      subtract_fit(points_.row(open[i]), sets[open[i]], atoms, scratch_.row(i));
    }
    inner_products(scratch_.view(), atoms.view(), correlations_.view(), control_);
  }
  return correlations_;
}

void Products::extend_gram(WorkingSet& set) {
  const std::size_t old_size = set.gram.rows();
  std::vector<std::size_t> atoms;
  atoms.reserve(set.beta.size());
  for (const std::size_t group : set.groups) {
    for (std::size_t k = 0; k < set.q; ++k) atoms.push_back((group * set.q) + k);
  }
  const std::size_t size = atoms.size();
  Matrix<float> gram(size, (size + kLanes - 1) / kLanes * kLanes);
  if (gram_.rows() > 0) {
    for (std::size_t i = old_size; i < size; ++i) {
      const auto row = gram_.row(atoms[i]);
      for (std::size_t j = 0; j < size; ++j) gram(i, j) = row[atoms[j]];
    }
  } else {
    scratch_.reshape(size, dictionary_.atoms.columns());
    for (std::size_t i = 0; i < size; ++i) {
      std::ranges::copy(dictionary_.atoms.row(atoms[i]), scratch_.row(i).begin());
    }
    inner_products(scratch_.view().slice(old_size, size - old_size), scratch_.view(),
                   gram.view().slice(old_size, size - old_size), control_);
  }
  for (std::size_t i = 0; i < old_size; ++i) {
    std::ranges::copy(set.gram.row(i), gram.row(i).begin());
    for (std::size_t j = old_size; j < size; ++j) gram(i, j) = gram(j, i);
  }
  set.gram = std::move(gram);
}

bool shared_gram_pays(const Dictionary& dictionary, std::size_t problems) {
  constexpr std::size_t kMaxAtoms = 16384;  // a gigabyte
  constexpr std::size_t kChecks = 4;        // a typical problem's checks against every group
  constexpr std::size_t kRowsRead = 15;     // a typical support, in groups
  const std::size_t atoms = dictionary.atoms.rows();
  // Multiply-adds that fit in the time of one read, from the cache or from memory.
  const std::size_t read_cost = atoms <= 1024 ? 2 : 8;
  const std::size_t length = dictionary.atoms.columns();
  const std::size_t shared =
      (atoms * length / 2) + (problems * kChecks * kRowsRead * dictionary.q * read_cost);
  return atoms <= kMaxAtoms && shared < problems * kChecks * length;
}

}  // namespace coterie
