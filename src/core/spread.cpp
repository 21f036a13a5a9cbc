#include "core/spread.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "core/blocks.hpp"

namespace coterie {

std::string TaskKind::heading() const {
  return fmt::format("coterie {} {}\n", COTERIE_VERSION, name);
}

void spread(const TaskKind& kind, const Tasks& tasks, std::span<const std::uint64_t> steps,
            RunControl& control) {
  std::vector<std::uint8_t> finished(steps.size());
  Tasks offered = tasks;
  offered.count = steps.size();
  offered.shared = [&] { return kind.heading() + tasks.shared(); };
  offered.stopped = [&] { return control.stopped(); };
  offered.finish = [&](std::size_t index, std::string_view result) {
    tasks.finish(index, result);
    finished.at(index) = 1;
    control.advance(steps[index]);
  };
  if (!control.stopped()) control.executor(offered);
  if (std::ranges::count(finished, 0) == 0) return;

  // After a stop, this gives the quick answers that a local run would.
  const TaskRunner run = kind.open(tasks.shared());
  for_each_block(steps.size(), 1, [&](std::size_t index, std::size_t) {
    if (finished[index] == 0) tasks.finish(index, run(tasks.task(index), control));
  });
}

}  // namespace coterie
