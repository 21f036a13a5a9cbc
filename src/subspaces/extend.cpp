#include "subspaces/extend.hpp"

#include <algorithm>
#include <deque>
#include <future>
#include <optional>

#include "core/random.hpp"
#include "subspaces/refit.hpp"

namespace coterie {
namespace {

constexpr std::size_t kShare = 4096;
constexpr std::size_t kSharesAhead = 16;

/// The cluster that holds most of Σ ‖β_g‖².
int vote(std::span<const Link> uses, std::span<const int> labels) {
  std::vector<Link> votes;
  for (const Link& link : uses) {
    if (labels[link.node] == kNoCluster) continue;
    votes.push_back({static_cast<std::uint32_t>(labels[link.node]), link.weight * link.weight});
  }
  merge_links(votes);
  return votes.empty() ? kNoCluster
                       : static_cast<int>(std::ranges::max(votes, {}, &Link::weight).node);
}

}  // namespace

Sample draw_landmarks(std::span<const RowIndex> distinct, std::size_t count, std::uint64_t seed) {
  std::vector<bool> drawn(distinct.size());
  for (const auto index : Random(~seed).sample(distinct.size(), count)) drawn[index] = true;
  Sample sample;
  for (std::size_t i = 0; i < distinct.size(); ++i) {
    (drawn[i] ? sample.landmarks : sample.others).push_back(distinct[i]);
  }
  return sample;
}

void extend_labels(
    const Expresser& expresser, std::span<const int> landmark_labels,
    std::span<const RowIndex> others, RunControl& control,
    const std::function<void(std::span<const RowIndex>, Expression&, std::span<const int>)>& take) {
  control.begin_stage("labelling from the landmarks",
                      others.size() * expresser.recipe().regressions.size());
  std::optional<Subspaces> subspaces;
  if (expresser.recipe().refit) {
    subspaces.emplace(expresser.landmark_targets(), landmark_labels, control);
  }
  const auto share_from = [&](std::size_t first) {
    return others.subspan(first, std::min(kShare, others.size() - first));
  };
  // An executor gets several shares at once, to keep its workers busy.
  const auto when = control.executor ? std::launch::async : std::launch::deferred;
  std::deque<std::future<Expression>> ahead;
  for (std::size_t first = 0, next = 0; first < others.size() && !control.stopped();
       first += kShare) {
    for (; next < others.size() && ahead.size() < kSharesAhead; next += kShare) {
      ahead.push_back(std::async(when, &Expresser::express, &expresser, share_from(next)));
    }
    const auto share = share_from(first);
    Expression expression = ahead.front().get();
    ahead.pop_front();
    std::vector<int> labels;
    for (const auto& uses : expression.uses) labels.push_back(vote(uses, landmark_labels));
    if (subspaces) subspaces->reassign(expression.targets, labels, false);
    take(share, expression, labels);
  }
}

ClusterStatus status_of(const RunControl& control, bool converged) {
  if (control.reason() == StopReason::time_limit) return ClusterStatus::time_limit;
  if (control.reason() == StopReason::interrupted) return ClusterStatus::interrupted;
  return converged ? ClusterStatus::converged : ClusterStatus::work_limit;
}

}  // namespace coterie
