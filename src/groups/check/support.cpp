#include "groups/check/support.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "linalg/dense.hpp"

namespace coterie::groups {
namespace {

constexpr std::size_t kLargestGram = 2000;
/// The Gram matrix has a unit diagonal, so an eigenvalue under this is zero.
constexpr double kSingular = 1e-10;

}  // namespace

Support::Support(const Program& program, std::span<const Group> groups)
    : program_(&program), columns_(program) {
  for (const Group& group : groups) columns_.add(group.members);
  holders_ = Lists::gather(program.rows(), [&](auto add) {
    for (Column column = 0; column < columns_.size(); ++column) {
      for (const Row row : columns_.rows(column)) add(row, column);
    }
  });
}

Matrix<double> Support::gram(std::span<const Column> chosen) const {
  std::vector<std::size_t> place(columns_.size(), chosen.size());
  for (std::size_t i = 0; i < chosen.size(); ++i) place[chosen[i]] = i;
  Matrix<double> gram(chosen.size(), chosen.size());
  for (const Column column : chosen) {
    for (const Row row : columns_.rows(column)) {
      for (const Column other : holders(row)) {
        if (place[other] == chosen.size()) continue;
        gram(place[column], place[other]) += 1 / (columns_.cost(column) * columns_.cost(other));
      }
    }
  }
  return gram;
}

std::optional<bool> Support::independent() const {
  // A column with a row to itself takes no part in any dependence, and may free rows for others.
  std::vector<std::size_t> left(program_->rows());
  for (Row row = 0; row < left.size(); ++row) left[row] = holders(row).size();
  std::vector<Column> core(columns_.size());
  std::iota(core.begin(), core.end(), 0);
  const auto take_out = [&](Column column) {
    if (std::ranges::none_of(columns_.rows(column), [&](Row row) { return left[row] == 1; })) {
      return false;
    }
    for (const Row row : columns_.rows(column)) --left[row];
    return true;
  };
  while (std::erase_if(core, take_out) > 0) {
  }
  if (core.empty()) return true;
  if (std::cmp_greater(core.size(), std::ranges::count_if(left, std::identity()))) return false;
  if (core.size() > kLargestGram) return std::nullopt;
  return symmetric_eigenpairs(gram(core)).values.back() > kSingular;
}

std::optional<Matrix<double>> Support::inverse_gram() const {
  if (columns_.size() > kLargestGram) return std::nullopt;
  std::vector<Column> all(columns_.size());
  std::iota(all.begin(), all.end(), 0);
  return inverse(symmetric_eigenpairs(gram(all)));
}

}  // namespace coterie::groups
