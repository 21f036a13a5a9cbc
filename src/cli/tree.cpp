#include "coterie/tree.hpp"

#include <fmt/format.h>

#include <memory>

#include "cli/counts_job.hpp"
#include "cli/subcommands.hpp"
#include "coterie/io/write.hpp"

namespace coterie::cli {

void add_tree(Command& program) {
  using enum io::Format;
  const auto job = std::make_shared<CountsJob>();
  const auto leaf_size = std::make_shared<int>(kLeafSize);
  Command command = program.subcommand(
      "tree", "Divide the network spectrally, and follow each group up the tree");
  job->add_model_options(command);
  add_noise_option(command, job->model);
  command.option("--leaf-size", "N", *leaf_size,
                 fmt::format("Divide parts with more members than this. Default: {}", kLeafSize));
  job->add_other_options(command, {table, csv, json});
  command.footer("Example:\n  coterie tree coauthors.gml -o tree.json");
  command.on_run(job->run.threads, [job, leaf_size] {
    const Counts counts = job->read_counts();
    GroupTree tree;
    run_watched(job->run, [&](const RunOptions& run) {
      tree = group_tree(counts, *leaf_size, job->model, run);
    });
    job->output.write(io::format_tree(tree, counts.labels, job->output.format()));
    tell(fmt::format("The tree has {} nodes and depth {}. At its root:\n{}", tree.nodes.size(),
                     tree.nodes.back().depth, summarise(tree.nodes[0].result)));
    exit_at_once();
  });
}

}  // namespace coterie::cli
