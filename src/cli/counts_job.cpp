#include "cli/counts_job.hpp"

#include <utility>

#include "cli/input_options.hpp"

namespace coterie::cli {

void CountsJob::add_model_options(Command& command) {
  command.argument("FILE", path, "The counts, such as rows of \"a b 2\"; - for standard input");
  add_groups_options(command, model, prior_path);
}

void CountsJob::add_other_options(Command& command, std::initializer_list<io::Format> formats) {
  add_read_counts_options(command, read);
  output.add_options(command, formats);
  add_run_options(command, run);
}

Counts CountsJob::read_counts() const {
  output.check({path, prior_path});
  io::CountsFile file = io::read_counts(io::read_source(path), read);
  for (const std::string& note : file.notes) tell(note);
  return std::move(file.counts);
}

}  // namespace coterie::cli
