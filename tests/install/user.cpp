#include <coterie/cluster.hpp>
#include <coterie/groups.hpp>
#include <coterie/io/read_counts.hpp>
#include <cstdio>
#include <vector>

int main() {
  const auto file = coterie::io::read_counts({.name = "pairs", .bytes = "a b 2\nb c 2\na c 2\n"});
  for (const coterie::Group& group : coterie::find_groups(file.counts).groups) {
    std::printf("%zu members met %g times\n", group.members.size(), group.weight);
  }

  const std::vector<double> two_planes = {1, 2, 0, 0, 2, 1, 0, 0, 3, 1, 0, 0,
                                          0, 0, 1, 2, 0, 0, 2, 1, 0, 0, 3, 1};
  const auto result = coterie::find_clusters({.values = two_planes, .columns = 4},
                                             {.clusters = 2, .model = coterie::Model::linear});
  for (const int label : result.labels) std::printf("%d", label);
}
