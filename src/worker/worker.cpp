#include "core/spread.hpp"
#include "coterie/error.hpp"
#include "coterie/executor.hpp"
#include "groups/spread.hpp"
#include "lasso/spread.hpp"

namespace coterie {

struct Worker::State {
  TaskRunner run;
};

Worker::Worker(std::string_view shared) {
  for (const TaskKind& kind : {groups::kPieceTasks, kLassoTasks}) {
    const std::string heading = kind.heading();
    if (!shared.starts_with(heading)) continue;
    state_ = std::make_shared<const State>(State{kind.open(shared.substr(heading.size()))});
    return;
  }
  throw InputError("the worker has another version of Coterie than the caller");
}

std::string Worker::run(std::string_view task, int threads) const {
  std::string result;
  run_controlled({.threads = threads},
                 [&](RunControl& control) { result = state_->run(task, control); });
  return result;
}

}  // namespace coterie
