#include "subspaces/features.hpp"

#include <algorithm>

#include "core/parallel.hpp"
#include "linalg/dense.hpp"
#include "subspaces/bases.hpp"

namespace coterie {

Matrix<float> expand_rows(const Recipe& recipe, const Rows& rows, std::span<const RowIndex> chosen,
                          const RunControl& control) {
  const std::size_t functions = recipe.functions;
  const bool projected = recipe.projection.rows() > 0;
  Matrix<float> expanded(chosen.size() * functions,
                         projected ? recipe.projection.rows() : recipe.width);
  for_each_block(chosen.size(), 64, [&](std::size_t begin, std::size_t end) {
    if (control.stopped()) return;
    const auto out = expanded.view().slice(begin * functions, (end - begin) * functions);
    Matrix<float> full(projected ? out.rows : 0, recipe.width);
    std::vector<double> unit(rows.columns());
    for (std::size_t i = begin; i < end; ++i) {
      const double length = rows.read(chosen[i], unit);
      recipe.expand(unit, length,
                    (projected ? full.view() : out).slice((i - begin) * functions, functions));
    }
    if (projected) multiply(Form::abt, full.view(), recipe.projection.view(), out);
  });
  return expanded;
}

Dictionary select_functions(const Recipe& recipe, const Matrix<float>& expanded, std::size_t first,
                            std::size_t q) {
  const std::size_t points = expanded.rows() / recipe.functions;
  Dictionary dictionary{.atoms = Matrix<float>(points * q, expanded.columns()), .q = q};
  for_each_index(points, 256, [&](std::size_t point) {
    const auto group = dictionary.atoms.view().slice(point * q, q);
    std::copy_n(&expanded((point * recipe.functions) + first, 0), q * group.columns, group.data);
    orthonormalise_rows(group);
  });
  return dictionary;
}

}  // namespace coterie
