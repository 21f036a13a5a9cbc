#include "linalg/dense.hpp"

#include <cblas.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "linalg/select.hpp"
#include "subspaces/planted.hpp"

namespace coterie {
namespace {

TEST(Dense, OrthonormalColumnsSpanTheGivenOnesEvenIfThoseAreDependent) {
  Random random(0);
  for (const std::size_t rows : {12, 300, 1111, 5000}) {
    Matrix<double> given = bell_matrix(rows, 12, random);
    for (std::size_t i = 0; i < rows; ++i) given(i, 5) = given(i, 2);
    Matrix<double> q = given;
    orthonormalise_columns(q);
    const Matrix<double> identity = product(Form::atb, q, q);
    const Matrix<double> r = product(Form::atb, q, given);
    for (std::size_t i = 0; i < 12; ++i) {
      for (std::size_t j = 0; j < 12; ++j) EXPECT_NEAR(identity(i, j), i == j, 1e-12);
      for (std::size_t j = 0; j < i; ++j) EXPECT_NEAR(r(i, j), 0, 1e-10);
    }
    add_scaled(given.values(), -1.0, product(Form::ab, q, r).values());
    EXPECT_LT(norm(given.values()), 1e-10);
  }
}

TEST(Dense, TakesMatricesWithoutRowsOrColumns) {
  EXPECT_TRUE(symmetric_eigenpairs(Matrix<double>()).values.empty());
  Matrix<double> out(1, 1);
  out(0, 0) = 7;
  const Matrix<double> empty(1, 0);
  multiply(Form::abt, empty.view(), empty.view(), out.view());
  EXPECT_EQ(out(0, 0), 0);
}

TEST(Select, LevelKeepsTheLargestAndFewMore) {
  Random random(0);
  for (int trial = 0; trial < 200; ++trial) {
    std::vector<float> values(random.below(500));
    for (float& value : values) value = static_cast<float>(std::exp(30 * random.uniform()));
    const std::size_t count = 1 + random.below(100);
    const auto above = [&](float level) -> std::size_t {
      return std::ranges::count_if(values, [&](float value) { return value > level; });
    };
    const std::size_t kept = above(level_under_largest(values, 100, count));
    EXPECT_GE(kept, std::min(count, above(100)));
    EXPECT_LE(kept, std::min(count + (count / 8), above(100)));
  }
  EXPECT_LT(level_under_largest(std::vector<float>(50, 1), 0, 5), 1);
}

TEST(Dense, SerialBlasGivesTheHostItsThreadsBack) {
  if (openblas_get_parallel() != OPENBLAS_THREAD) GTEST_SKIP();
  const int before = openblas_get_num_threads();
  {
    const SerialBlas outer;
    {
      const SerialBlas inner;
    }
    EXPECT_EQ(openblas_get_num_threads(), 1);
  }
  EXPECT_EQ(openblas_get_num_threads(), before);
}

}  // namespace
}  // namespace coterie
