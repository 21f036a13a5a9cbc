#include "groups/inference/glance.hpp"

#include "groups/inference/spread.hpp"

namespace coterie::groups {

std::vector<GlanceNetwork::Input> glance_at(const Program& program, const Answer& answer,
                                            const Survey& survey) {
  const std::vector<Group>& groups = answer.groups;
  const Rules& rules = program.rules();
  const Subsets& subsets = program.subsets();
  const bool counted = rules.whole && !rules.cover;
  const Lists rows_of = program.rows_of(groups);
  std::vector on_row = filled<float>(subsets.rows());
  std::vector<float> on_vertex(subsets.vertices());
  Spread smallest;
  Spread heavy;
  for (std::size_t index = 0; index < groups.size(); ++index) {
    const Group& group = groups[index];
    for (const Row row : rows_of[index]) ++on_row[row];
    for (const Member member : group.members) ++on_vertex[member];
    smallest.add(flag(std::ssize(group.members) == subsets.order()));
    heavy.add(flag(std::abs(group.weight) > 1.5 * program.least_count()));
  }
  // An answer with nearly as many groups as counts could fit any counts at all.
  const float crowding = static_cast<float>(groups.size()) / static_cast<float>(subsets.rows());

  const auto density =
      static_cast<float>(subsets.rows() / choose(subsets.vertices(), subsets.order()));

  std::vector inputs = filled<GlanceNetwork::Input>(groups.size());
  for_each_index(groups.size(), kGroupsPerTask, [&](std::size_t index) {
    const Group& group = groups[index];
    const double weight = std::abs(group.weight);
    Spread sharing;  // One over the number of groups on each of its rows.
    Spread share;    // Of each of its rows' counts, the part that it explains.
    Spread loyalty;  // One over the number of groups of each of its members.
    for (const Row row : rows_of[index]) {
      sharing.add(1 / on_row[row]);
      share.add(static_cast<float>(weight / std::max(weight, program.count(row))));
    }
    for (const Member member : group.members) loyalty.add(1 / on_vertex[member]);
    if (sharing.number == 0) sharing = share = loyalty;
    const auto extra = static_cast<float>(std::ssize(group.members) - subsets.order());
    inputs[index] = {flag(extra == 0),
                     flag(extra == 1),
                     soft(std::log(1 + extra)),
                     flag(sharing.most == 1),
                     sharing.mean(),
                     sharing.least,
                     share.mean(),
                     share.most,
                     flag(weight > 1.5 * program.least_count()),
                     loyalty.most,
                     soft(-std::log(loyalty.mean())) - 1,
                     (3 * std::min(crowding, 1.5F)) - 1,
                     soft(std::log(static_cast<float>(groups.size()))) - 2,
                     smallest.mean(),
                     heavy.mean(),
                     flag(rules.cover),
                     flag(rules.whole),
                     flag(std::isfinite(rules.under_cost)),
                     flag(rules.band > 0),
                     flag(answer.estimated),
                     density,
                     counted ? survey.traits[0] : 0,  // The traits that follow ignore the weights.
                     survey.traits[1],
                     survey.traits[5],
                     survey.traits[9],
                     survey.traits[12],
                     survey.traits[13],
                     survey.traits[14],
                     survey.traits[15],
                     survey.traits[16]};
  });
  return inputs;
}

}  // namespace coterie::groups
