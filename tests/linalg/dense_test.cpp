#include "linalg/dense.hpp"

#include <cblas.h>
#include <gtest/gtest.h>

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
