#include "coterie/groups.hpp"

#include <memory>

#include "cli/counts_job.hpp"
#include "cli/subcommands.hpp"
#include "coterie/io/write.hpp"
#include "coterie/report.hpp"

namespace coterie::cli {
namespace {

void run_groups(const CountsJob& job, const Report& report) {
  report.check(job.output, job.path);
  const Counts counts = job.read_counts();
  GroupsResult result;
  run_watched(job.run,
              [&](const RunOptions& run) { result = find_groups(counts, job.model, run); });
  job.output.write(io::format_groups(result, counts.labels, job.output.format()));
  report.write(job.path, [&](auto title) { return report_groups(counts, result, title); });
  tell(summarise(result));
  if (job.output.format() == io::Format::csv && !result.unexplained.empty()) {
    tell("CSV holds the groups alone; the other formats also list what is unexplained.");
  }
  exit_at_once();
}

}  // namespace

void add_groups(Command& program) {
  using enum io::Format;
  const auto job = std::make_shared<CountsJob>();
  const auto report = std::make_shared<Report>();
  Command command = program.subcommand(
      "groups", "Recover overlapping groups from how often pairs were seen together");
  job->add_model_options(command);
  add_noise_option(command, job->model);
  job->add_other_options(command, {table, csv, json, hif});
  report->add_option(command);
  command.footer("Example:\n  coterie groups coauthors.csv -o papers.json --report papers.html");
  command.on_run(job->run.threads, [job, report] { run_groups(*job, *report); });
}

}  // namespace coterie::cli
