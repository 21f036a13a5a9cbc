#pragma once

#include <span>
#include <vector>

#include "groups/inference/network.hpp"
#include "groups/inference/survey.hpp"
#include "groups/model/answer.hpp"

namespace coterie::groups {

/// Gives the log-odds that a group of pursuit's is true, from a glance at how it overlaps the
/// others. It costs one pass over the answer, and serves every mode and order.
using GlanceNetwork = Network<30, 32, 8, 1>;

/// The network's input for each group of an answer to the program.
[[nodiscard]] std::vector<GlanceNetwork::Input> glance_at(const Program& program,
                                                          const Answer& answer,
                                                          const Survey& survey);

}  // namespace coterie::groups
