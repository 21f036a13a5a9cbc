#include "io/matlab/mat_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdint>

#include "io/matlab/matio.hpp"
#include "io/text/text.hpp"

namespace coterie::io {
namespace {

struct Entry {
  std::string name;
  const matvar_t* array;
  std::string owner;  ///< The variable that is the array, or holds it.
};

/// The real arrays in a variable: itself, or its fields.
void add_arrays(const MatioFile::Variable& variable, std::vector<Entry>& entries) {
  if (variable->name == nullptr) return;
  const auto add = [&](const matvar_t* array, std::string name) {
    if (array->class_type >= MAT_C_SPARSE && array->class_type <= MAT_C_UINT64 &&
        array->isComplex == 0 && array->dims != nullptr && array->rank >= 2) {
      entries.push_back({std::move(name), array, variable->name});
    }
  };
  add(variable.get(), variable->name);
  for (const matvar_t* field : MatioFile::fields(variable)) {
    if (field->name != nullptr) add(field, fmt::format("{}.{}", variable->name, field->name));
  }
}

template <class Number>
std::vector<double> widen(const void* data, std::size_t count) {
  const auto* const numbers = static_cast<const Number*>(data);
  return {numbers, numbers + count};
}

std::vector<double> to_doubles(const Text& file, matio_types type, const void* data,
                               std::size_t count) {
  if (data == nullptr && count > 0) file.fail("the MATLAB file is damaged");
  switch (type) {
    case MAT_T_DOUBLE:
      return widen<double>(data, count);
    case MAT_T_SINGLE:
      return widen<float>(data, count);
    case MAT_T_INT8:
      return widen<std::int8_t>(data, count);
    case MAT_T_UINT8:
      return widen<std::uint8_t>(data, count);
    case MAT_T_INT16:
      return widen<std::int16_t>(data, count);
    case MAT_T_UINT16:
      return widen<std::uint16_t>(data, count);
    case MAT_T_INT32:
      return widen<std::int32_t>(data, count);
    case MAT_T_UINT32:
      return widen<std::uint32_t>(data, count);
    case MAT_T_INT64:
      return widen<std::int64_t>(data, count);
    case MAT_T_UINT64:
      return widen<std::uint64_t>(data, count);
    default:
      file.fail("the MATLAB array does not hold numbers");
  }
}

void read_sparse(const Text& file, const matvar_t& stored, MatArray& array) {
  const auto* const sparse = static_cast<const mat_sparse_t*>(stored.data);
  const auto require = [&](bool sound) {
    if (!sound) file.fail("the sparse MATLAB matrix is damaged");
  };
  require(sparse != nullptr && sparse->jc != nullptr && sparse->njc == array.shape[1] + 1 &&
          sparse->jc[0] == 0);
  for (std::size_t column = 0; column < array.shape[1]; ++column) {
    const std::size_t end = sparse->jc[column + 1];
    require(sparse->jc[column] <= end && end <= std::min(sparse->nir, sparse->ndata));
    for (std::size_t i = sparse->jc[column]; i < end; ++i) {
      require(sparse->ir[i] < array.shape[0]);
      array.positions.push_back(column * array.shape[0] + sparse->ir[i]);
    }
  }
  array.values = to_doubles(file, stored.data_type, sparse->data, array.positions.size());
}

std::string describe(std::span<const Entry> entries) {
  std::string list;
  for (const Entry& entry : entries.first(std::min<std::size_t>(entries.size(), 20))) {
    list += fmt::format("{}{} ({})", list.empty() ? "" : ", ", excerpt(entry.name),
                        fmt::join(shape_of(*entry.array), "×"));
  }
  return list.empty() ? "no real array that libmatio can read" : list;
}

}  // namespace

MatArray read_mat_array(const Source& source, std::string_view variable, std::string_view wanted,
                        const std::function<bool(std::span<const std::size_t>)>& fits) {
  const Text file{.name = source.name, .content = {}};
  const MatioFile matio(source);
  const auto variables = matio.list();
  std::vector<Entry> all;
  for (const auto& each : variables) add_arrays(each, all);
  std::vector<Entry> chosen = all;
  std::erase_if(chosen, [&](const Entry& entry) {
    return !fits(shape_of(*entry.array)) || (!variable.empty() && entry.name != variable);
  });
  if (chosen.size() > 1) {
    file.fail(fmt::format("pick a variable with --variable: {}", describe(chosen)));
  }
  if (chosen.empty()) {
    file.fail(fmt::format("there is no {}{}. The file holds {}", wanted,
                          variable.empty() ? "" : " called " + excerpt(variable), describe(all)));
  }

  const auto shape = shape_of(*chosen[0].array);
  const bool sparse = chosen[0].array->class_type == MAT_C_SPARSE;
  const double cells = count_cells(shape);
  if (!sparse && cells > kMaxMatCells) file.fail("the array passes the limit of 2³⁰ numbers");

  const auto owner = matio.read(chosen[0].owner);
  all.clear();
  add_arrays(owner, all);
  const auto found = std::ranges::find(all, chosen[0].name, &Entry::name);
  if (found == all.end() || !std::ranges::equal(shape_of(*found->array), shape)) {
    file.fail("the MATLAB file is damaged");
  }
  const matvar_t& stored = *found->array;
  MatArray array{
      .name = found->name, .shape = {shape.begin(), shape.end()}, .logical = stored.isLogical != 0};
  if (sparse) {
    read_sparse(file, stored, array);
  } else {
    array.values = to_doubles(file, stored.data_type, stored.data, static_cast<std::size_t>(cells));
  }
  return array;
}

}  // namespace coterie::io
