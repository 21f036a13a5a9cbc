#pragma once

#include <span>
#include <vector>

#include "coterie/counts.hpp"
#include "coterie/run.hpp"

namespace coterie {

/// What groups tend to look like in some kind of data. It names no members, so it carries over to
/// other data of that kind.
class Prior {
 public:
  /// The built-in prior, which was fitted to many kinds of data at once.
  Prior();
  /// Takes back what `parameters` gave. Throws InputError if they cannot be a prior's.
  explicit Prior(std::vector<float> parameters);

  [[nodiscard]] std::span<const float> parameters() const { return parameters_; }

 private:
  std::vector<float> parameters_;
};

struct LearnOptions {
  /// Ignore the built-in prior rather than adjust it. That takes many varied examples, and is how
  /// the built-in prior was made.
  bool from_scratch = false;
};

/// Fits a prior to examples, each of which lists all the true groups of one network. A run that is
/// stopped early returns what it has fitted so far. Throws InputError if there is nothing to learn.
[[nodiscard]] Prior learn_prior(std::span<const GroupList> examples,
                                const LearnOptions& options = {}, const RunOptions& run = {});

}  // namespace coterie
