#include "lasso/group_lasso.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/random.hpp"
#include "linalg/vectors.hpp"

namespace coterie {
namespace {

/// Rows that share a strong common direction, as real dictionaries do.
Matrix<float> coherent_rows(std::size_t rows, std::size_t columns, Random& random) {
  Matrix<float> matrix(rows, columns);
  for (float& value : matrix.values()) value = static_cast<float>(random.uniform() - 0.3);
  for (std::size_t i = 0; i < rows; ++i) normalise(matrix.row(i));
  return matrix;
}

struct Problems {
  Dictionary dictionary;
  Matrix<float> targets;
  std::vector<std::uint32_t> excluded;

  Problems(std::size_t q, std::size_t count) : excluded(count) {
    Random random(q);
    dictionary = {.atoms = coherent_rows(150 * q, 40, random), .q = q};
    targets = coherent_rows(count, 40, random);
    std::iota(excluded.begin(), excluded.end(), 0);
  }

  [[nodiscard]] std::vector<Code> solve(const LassoOptions& options) const {
    RunControl control;
    return solve_group_lassos(dictionary, targets, excluded, options, control);
  }
};

/// The objective and the worst breach of the optimality conditions, in double precision.
std::pair<double, double> audit(const Problems& problems, std::size_t i, const Code& code,
                                double ridge) {
  const std::size_t q = problems.dictionary.q;
  const Matrix<float>& atoms = problems.dictionary.atoms;
  std::vector<double> beta(atoms.rows());
  for (std::size_t j = 0; j < code.beta.size(); ++j) {
    beta[(code.groups[j / q] * q) + (j % q)] = code.beta[j];
  }
  std::vector<double> residual(problems.targets.row(i).begin(), problems.targets.row(i).end());
  for (std::size_t j = 0; j < beta.size(); ++j) add_scaled(residual, -beta[j], atoms.row(j));
  const double mu = ridge * code.lambda;
  double objective = 0.5 * (dot(residual, residual) + (mu * dot(beta, beta)));
  double breach = 0;
  for (std::size_t g = 0; g < problems.dictionary.groups(); ++g) {
    const double length = norm(std::span(beta).subspan(g * q, q));
    objective += code.lambda * length;
    std::vector<double> slope;
    for (std::size_t j = g * q; j < (g + 1) * q; ++j) {
      const double pull = length > 0 ? (mu + (code.lambda / length)) * beta[j] : 0;
      slope.push_back(dot(residual, atoms.row(j)) - pull);
    }
    const double excess = g == i ? length : norm(slope) - (length > 0 ? 0 : code.lambda);
    breach = std::max(breach, excess / code.lambda);
  }
  return {objective, breach};
}

TEST(GroupLasso, MeetsTheOptimalityConditions) {
  for (const std::size_t q : {1, 3, 8}) {
    const Problems problems(q, 12);
    for (const auto screening : {Screening::shared_gram, Screening::batched}) {
      for (const double ridge : {0.0, 2.0}) {
        const auto codes = problems.solve({.ridge = ridge, .gap = 2e-5, .screening = screening});
        for (std::size_t i = 0; i < codes.size(); ++i) {
          const auto [objective, breach] = audit(problems, i, codes[i], ridge);
          EXPECT_LE(codes[i].gap, 2e-5);
          EXPECT_NEAR(codes[i].objective, objective, 1e-5 * objective);
          EXPECT_LT(breach, 0.02) << q << ' ' << ridge;
        }
      }
    }
  }
}

TEST(GroupLasso, GapBoundsTheDistanceFromTheOptimum) {
  const Problems problems(3, 40);
  for (const double ridge : {0.0, 1.0}) {
    const auto exact = problems.solve({.ridge = ridge, .gap = 2e-5});
    const auto rough = problems.solve({.ridge = ridge, .gap = 2e-5, .max_rounds = 1});
    EXPECT_GT(std::ranges::max(rough, {}, &Code::gap).gap, 1e-2);
    for (std::size_t i = 0; i < exact.size(); ++i) {
      EXPECT_LE(rough[i].objective * (1 - rough[i].gap), exact[i].objective * (1 + 1e-6));
    }
  }
}

TEST(GroupLasso, SupportsOfHundredsAreSolvedAndLargerOnesAreGivenUp) {
  Random random(0);
  const Matrix<float> target = coherent_rows(1, 10, random);
  const auto solve = [&](std::size_t atoms) {
    RunControl control;
    const Dictionary dictionary{.atoms = coherent_rows(atoms, 10, random)};
    return solve_group_lassos(dictionary, target, std::array{kNoGroup},
                              {.lambda = 0.01, .ridge = 1e6, .gap = 1e-4}, control)[0];
  };
  const Code code = solve(1500);
  EXPECT_GT(code.groups.size(), 1000);
  EXPECT_LE(code.gap, 1e-4);
  EXPECT_GT(solve(8000).gap, 1e-4);
}

TEST(GroupLasso, CriticalLambdaGivesZero) {
  const Problems problems(2, 10);
  for (const Code& code : problems.solve({.lambda = 1.0001})) EXPECT_TRUE(code.groups.empty());
  for (const Code& code : problems.solve({.lambda = 0.9, .gap = 1e-4})) {
    EXPECT_FALSE(code.groups.empty());
  }
}

TEST(GroupLasso, OrthonormalAtomsGiveSoftThresholding) {
  Dictionary dictionary{.atoms = Matrix<float>(4, 4), .q = 2};
  Matrix<float> target(1, 4);
  for (std::size_t i = 0; i < 4; ++i) dictionary.atoms(i, i) = 1;
  std::ranges::copy(std::array{3.0F, 4.0F, 0.6F, 0.6F}, target.row(0).begin());
  RunControl control;
  const Code code = solve_group_lassos(dictionary, target, std::array{kNoGroup},
                                       {.lambda = 1, .relative = false}, control)[0];
  ASSERT_EQ(code.groups, std::vector<std::uint32_t>{0});
  EXPECT_FLOAT_EQ(code.beta[0], 2.4F);
  EXPECT_FLOAT_EQ(code.beta[1], 3.2F);
}

}  // namespace
}  // namespace coterie
