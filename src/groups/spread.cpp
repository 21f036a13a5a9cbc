#include "groups/spread.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "core/archive.hpp"
#include "groups/model/batches.hpp"

// A task is a run of whole batches, as one Piece. Selecting keeps the order of rows and vertices,
// so a worker splits it into the very pieces and batches that a local run would solve.

namespace coterie {

template <class Archive>
void serialize(Archive& archive, Group& group) {
  auto& [members, weight, confidence] = group;
  archive(members, weight, confidence);
}

template <class Archive>
void serialize(Archive& archive, GroupsOptions& options) {
  auto& [method, gap, effort, min_confidence, prior, noise, auto_noise, raw, missing, partition,
         sizes, all_subsets, signed_weights, stagewise, largest_first] = options;
  std::vector<float> parameters(prior.parameters().begin(), prior.parameters().end());
  archive(method, gap, effort, min_confidence, parameters, noise, auto_noise, raw, missing,
          partition, sizes, all_subsets, signed_weights, stagewise, largest_first);
  if constexpr (Archive::is_loading::value) prior = Prior(std::move(parameters));
}

namespace groups {

template <class Archive>
void serialize(Archive& archive, Rules& rules) {
  auto& [sizes, band, cover, under_cost, over_cost, allow_negative, whole, rough, precision] =
      rules;
  archive(sizes, band, cover, under_cost, over_cost, allow_negative, whole, rough, precision);
}

template <class Archive>
void serialize(Archive& archive, Plan& plan) {
  auto& [options, rules, widening, allowance, seed, batch_rows] = plan;
  archive(options, rules, widening, allowance.rows_from, seed, batch_rows);
}

template <class Archive>
void serialize(Archive& archive, Survey::Activity& activity) {
  auto& [degree, strength, peak, share] = activity;
  archive(degree, strength, peak, share);
}

template <class Archive>
void serialize(Archive& archive, Survey& survey) {
  auto& [rows, activity, traits] = survey;
  archive(rows, activity, traits);
}

template <class Archive>
void serialize(Archive& archive, Answer& answer) {
  auto& [groups, unexplained, estimated, objective, relaxation, lower_bound, expected_true] =
      answer;
  archive(groups, unexplained, estimated, objective, relaxation, lower_bound, expected_true);
}

template <class Archive>
void serialize(Archive& archive, Outcome& outcome) {
  auto& [agreed, pursued, revised] = outcome;
  archive(agreed, pursued, revised);
}

namespace {

constexpr std::size_t kLeastTaskRows = 8192;

/// The first piece of each task, and then the number of pieces.
std::vector<std::size_t> divide(const Lists& pieces, std::vector<std::uint64_t>& rows) {
  const std::size_t least = std::max(kLeastTaskRows, pieces.items() / kMostTasks);
  const std::vector<std::size_t> batches = batch_starts(pieces, kBatchRows);
  std::vector<std::size_t> starts;
  for (std::size_t batch = 0; batch + 1 < batches.size(); ++batch) {
    if (rows.empty() || rows.back() >= least) {
      starts.push_back(batches[batch]);
      rows.push_back(0);
    }
    for (std::size_t i = batches[batch]; i < batches[batch + 1]; ++i) {
      rows.back() += pieces[i].size();
    }
  }
  starts.push_back(pieces.size());
  return starts;
}

/// The task carries what the survey says of its own members only.
std::string pack_task(const Piece& whole, const Survey& survey, std::vector<Row> rows) {
  std::ranges::sort(rows);
  const Piece share = whole.select(rows);
  std::vector<Vertex> tuples;
  for (Row row = 0; row < share.subsets.rows(); ++row) {
    std::ranges::copy(share.subsets[row], std::back_inserter(tuples));
  }
  return pack(share.subsets.order(), tuples, share.counts, share.scales, share.origin,
              survey.among(share.origin));
}

TaskRunner open_plan(std::string_view shared) {
  Plan plan;
  unpack(shared, plan);
  return [plan](std::string_view task, RunControl& control) {
    int order = 0;
    std::vector<Vertex> tuples;
    Piece share;
    Survey survey;
    unpack(task, order, tuples, share.counts, share.scales, share.origin, survey);
    share.subsets = Subsets(order, share.origin.size(), std::move(tuples));
    auto by_batch = carry_out(plan, share, split(share.subsets), std::move(survey), control);
    for (Outcomes& outcomes : by_batch) {
      for (auto& [agreed, pursued, revised] : outcomes) {
        for (Answer* answer : {&agreed, &pursued, &revised}) answer->restore(share);
      }
    }
    return pack(by_batch);
  };
}

}  // namespace

const TaskKind kPieceTasks{.name = "pieces", .open = open_plan};

std::vector<Outcomes> spread_plan(Plan plan, const Piece& whole, const Lists& pieces, Survey survey,
                                  RunControl& control) {
  plan.allowance = Allowance(pieces);
  std::vector<std::uint64_t> steps;
  const auto starts = control.executor ? divide(pieces, steps) : std::vector<std::size_t>();
  if (steps.size() < 2) return carry_out(plan, whole, pieces, std::move(survey), control);

  const std::string shared = pack(plan);
  std::vector<std::vector<Outcomes>> by_task(steps.size());
  const auto task = [&](std::size_t index) {
    std::vector<Row> rows;
    for (std::size_t i = starts.at(index); i < starts.at(index + 1); ++i) {
      std::ranges::copy(pieces[i], std::back_inserter(rows));
    }
    return pack_task(whole, survey, std::move(rows));
  };
  spread(kPieceTasks,
         {.shared = [&]() -> const std::string& { return shared; },
          .key = std::hash<std::string>()(shared),
          .task = task,
          .finish = [&](std::size_t index, auto result) { unpack(result, by_task.at(index)); }},
         steps, control);
  std::vector<Outcomes> by_batch;
  for (auto& batches : by_task) append(by_batch, std::move(batches));
  return by_batch;
}

}  // namespace groups
}  // namespace coterie
