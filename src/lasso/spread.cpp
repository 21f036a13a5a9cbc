#include "lasso/spread.hpp"

#include <algorithm>
#include <iterator>
#include <memory>
#include <mutex>

#include "core/archive.hpp"
#include "core/blocks.hpp"
#include "linalg/dense.hpp"

// A task is a run of whole batches, screened as all the problems together would be, so that every
// rounding error is the one that a local run makes.

namespace coterie {

template <class Archive>
void serialize(Archive& archive, Matrix<float>& matrix) {
  std::size_t rows = matrix.rows();
  std::size_t columns = matrix.columns();
  archive(rows, columns);
  if constexpr (Archive::is_loading::value) matrix.reshape(rows, columns);
  archive(cereal::binary_data(matrix.values().data(), matrix.values().size_bytes()));
}

template <class Archive>
void serialize(Archive& archive, Dictionary& dictionary) {
  auto& [atoms, q] = dictionary;
  archive(atoms, q);
}

template <class Archive>
void serialize(Archive& archive, LassoOptions& options) {
  auto& [lambda, relative, ridge, gap, max_rounds, screening] = options;
  archive(lambda, relative, ridge, gap, max_rounds, screening);
}

template <class Archive>
void serialize(Archive& archive, Code& code) {
  auto& [groups, beta, lambda, objective, gap] = code;
  archive(groups, beta, lambda, objective, gap);
}

namespace {

constexpr std::size_t kTaskProblems = 4 * kLassoBatch;

/// What a worker keeps between tasks.
struct Kept {
  Dictionary dictionary;
  Matrix<float> gram;
  std::once_flag gram_made;
};

TaskRunner open_dictionary(std::string_view shared) {
  const auto kept = std::make_shared<Kept>();
  unpack(shared, kept->dictionary);
  return [kept](std::string_view task, RunControl& control) {
    Matrix<float> targets;
    std::vector<std::uint32_t> excluded;
    LassoOptions options;
    bool with_gram = false;
    unpack(task, targets, excluded, options, with_gram);
    const SerialBlas serial;
    const Matrix<float> none;
    if (with_gram) {
      std::call_once(kept->gram_made, run_isolated,
                     [&] { kept->gram = gram(kept->dictionary.atoms, control); });
    }
    return pack(solve_group_lassos(kept->dictionary, with_gram ? kept->gram : none, targets,
                                   excluded, options, control));
  };
}

std::uint64_t hash_of(const Dictionary& dictionary) {
  const auto values = dictionary.atoms.values();
  const std::string_view bytes(reinterpret_cast<const char*>(values.data()), values.size_bytes());
  return std::hash<std::string_view>()(bytes) + dictionary.q;
}

}  // namespace

const TaskKind kLassoTasks{.name = "regressions", .open = open_dictionary};

std::vector<Code> spread_group_lassos(const Dictionary& dictionary, const Matrix<float>& targets,
                                      std::span<const std::uint32_t> excluded,
                                      const LassoOptions& options, RunControl& control) {
  if (!control.executor || targets.rows() <= kTaskProblems) {
    return solve_group_lassos(dictionary, targets, excluded, options, control);
  }
  std::vector<std::uint64_t> sizes;
  for (std::size_t first = 0; first < targets.rows(); first += kTaskProblems) {
    sizes.push_back(std::min(kTaskProblems, targets.rows() - first));
  }
  const bool with_gram = uses_shared_gram(dictionary, targets.rows(), options);
  const auto task = [&](std::size_t index) {
    Matrix<float> part(sizes.at(index), targets.columns());
    const std::size_t first = index * kTaskProblems;
    std::copy_n(targets.row(first).data(), part.values().size(), part.values().begin());
    const auto own = excluded.subspan(first, part.rows());
    return pack(part, std::vector(own.begin(), own.end()), options, with_gram);
  };
  std::vector<std::vector<Code>> by_task(sizes.size());
  spread(kLassoTasks,
         {.shared = [&] { return pack(dictionary); },
          .key = hash_of(dictionary),
          .task = task,
          .finish = [&](std::size_t index, auto result) { unpack(result, by_task.at(index)); }},
         sizes, control);
  std::vector<Code> codes;
  for (auto& part : by_task) std::ranges::move(part, std::back_inserter(codes));
  return codes;
}

}  // namespace coterie
