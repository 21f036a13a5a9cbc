#pragma once

#include "core/spread.hpp"
#include "lasso/group_lasso.hpp"

namespace coterie {

extern const TaskKind kLassoTasks;

/// Gives exactly what `solve_group_lassos` does, by way of the run's executor if it has one.
[[nodiscard]] std::vector<Code> spread_group_lassos(const Dictionary& dictionary,
                                                    const Matrix<float>& targets,
                                                    std::span<const std::uint32_t> excluded,
                                                    const LassoOptions& options,
                                                    RunControl& control);

}  // namespace coterie
