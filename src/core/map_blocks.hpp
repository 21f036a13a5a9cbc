#pragma once

#include <cstddef>
#include <exception>
#include <optional>
#include <utility>
#include <vector>

#include "core/blocks.hpp"

namespace coterie {

/// What work(begin, end) returns for each block of `for_each_block`, in order. If some blocks
/// throw, the exception is that of the first, as it would be on one thread.
template <class Work>
auto map_blocks(std::size_t count, std::size_t block, const Work& work) {
  using Result = decltype(work(count, count));
  struct Outcome {
    std::optional<Result> result;
    std::exception_ptr error;
  };
  std::vector<Outcome> outcomes((count + block - 1) / block);
  for_each_block(count, block, [&](std::size_t begin, std::size_t end) {
    try {
      outcomes[begin / block].result.emplace(work(begin, end));
    } catch (...) {
      outcomes[begin / block].error = std::current_exception();
    }
  });
  std::vector<Result> results;
  results.reserve(outcomes.size());
  for (auto& [result, error] : outcomes) {
    if (!result) std::rethrow_exception(error);
    results.push_back(std::move(*result));
  }
  return results;
}

}  // namespace coterie
