// Times one job of commands.py through the C++ interface. Usage: calls JOB FILE

#include <chrono>
#include <iostream>
#include <map>
#include <stdexcept>
#include <string>

#include "coterie/check.hpp"
#include "coterie/cluster.hpp"
#include "coterie/io/read_counts.hpp"
#include "coterie/io/read_groups.hpp"
#include "coterie/io/read_points.hpp"
#include "coterie/io/write.hpp"
#include "coterie/report.hpp"
#include "coterie/score.hpp"

namespace {

using namespace coterie;
using Clock = std::chrono::steady_clock;
constexpr io::Format kJson = io::Format::json;

/// Prints the seconds since the last call.
void lap() {
  static Clock::time_point last = Clock::now();
  const Clock::time_point now = Clock::now();
  std::cout << std::chrono::duration<double>(now - last).count() << '\n';
  last = Clock::now();
}

/// Reads, solves and writes, with a lap after each.
template <class Read, class Solve, class Write>
void time_steps(const Read& read, const Solve& solve, const Write& write) {
  lap();
  const auto input = read();
  lap();
  const auto result = solve(input);
  lap();
  (void)write(result, input);
  lap();
}

void time_job(const std::string& job, const std::string& path) {
  const std::map<std::string, GroupsOptions> modes{
      {"pursuit", {.method = Method::pursuit}},
      {"matching", {.method = Method::matching}},
      {"noise", {.noise = 0.3}},
      {"missing", {.missing = true}},
      {"stagewise", {.sizes = {2, 3, 4}, .stagewise = true, .largest_first = true}}};
  const GroupsOptions options = modes.contains(job) ? modes.at(job) : GroupsOptions{};
  const auto counts = [&] {
    return io::read_counts(io::read_source(path), {.order = job == "triples" ? 3 : 2}).counts;
  };
  const auto groups = [&] { return io::read_groups(io::read_source(path)); };
  const auto find = [&](const Counts& all) { return find_groups(all, options); };
  const auto json = [](const auto& format) {
    return [&format](const auto& result, const auto& input) {
      return format(result, input.labels, kJson);
    };
  };
  const auto nothing = [](const auto&, const auto&) { return 0; };

  if (job == "path") {
    const std::vector<double> levels{0.5, 0.4, 0.3};
    time_steps(
        counts, [&](const Counts& all) { return noise_path(all, levels); },
        json(io::format_noise_path));
  } else if (job == "tree") {
    time_steps(counts, [](const Counts& all) { return group_tree(all); }, json(io::format_tree));
  } else if (job == "report") {
    time_steps(counts, find, [](const auto& result, const Counts& all) {
      return report_groups(all, result, "");
    });
  } else if (job == "check") {
    time_steps(
        groups, [](const GroupList& list) { return check_groups(list); }, json(io::format_check));
  } else if (job == "learn") {
    time_steps(groups, [](const GroupList& list) { return learn_prior({&list, 1}); }, nothing);
  } else if (job == "project") {
    time_steps(
        groups, [](const GroupList& list) { return project(list); },
        [](const Counts& all, const auto&) { return io::format_counts(all, io::Format::table); });
  } else if (job == "score") {
    time_steps([&] { return std::pair(groups(), groups()); },
               [](const auto& both) { return score_groups(both.first, both.second); }, nothing);
  } else if (job == "cluster") {
    time_steps([&] { return io::read_points(io::read_source(path)); },
               [](const io::PointsFile& file) { return find_clusters(file.points()); }, nothing);
  } else {
    time_steps(counts, find, json(io::format_groups));
  }
}

}  // namespace

int main(int count, char** arguments) try {
  if (count != 3) throw std::invalid_argument("usage: calls JOB FILE");
  time_job(arguments[1], arguments[2]);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
