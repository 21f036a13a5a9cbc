#include <gtest/gtest.h>

#include <algorithm>

#include "groups/model/disjoint_sets.hpp"
#include "groups/planted.hpp"
#include "groups/pricing/region.hpp"
#include "groups/validate.hpp"

namespace coterie::groups {
namespace {

Piece planted_piece(int order, std::uint64_t seed) {
  return validated_piece(project(
      plant_groups({.groups = 120, .members = 150 + (50 * static_cast<int>(seed))}, seed), order));
}

TEST(Split, JoinsExactlyTheRowsThatShareACliqueOfOneMore) {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    const Subsets subsets = planted_piece(2 + static_cast<int>(seed % 3), seed).subsets;
    DisjointSets expected(subsets.rows());
    for_each_simplex(subsets, [&](std::span<const Row> rows) {
      for (const Row row : rows) expected.unite(rows[0], row);
    });
    const Lists pieces = split(subsets);
    EXPECT_EQ(pieces.items(), subsets.rows());
    for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
      for (const Row row : pieces[piece]) ASSERT_EQ(expected.find(row), pieces[piece][0]) << seed;
    }
  }
}

TEST(Regions, HoldAllTheRowsOfTheirSeeds) {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    const Subsets subsets = planted_piece(2 + static_cast<int>(seed % 2), seed).subsets;
    const Region::Plan plan = Region::plan(subsets);
    const std::vector<double> duals(subsets.rows());
    Region region;
    Row held = 0;
    for (std::size_t index = 0; index < plan.seeds.size(); ++index) {
      region.load(subsets, plan, index, duals, 1);
      for (const Row row : region.rows()) {
        held += std::ranges::count(plan.seeds[index], subsets[row][0]);
      }
    }
    EXPECT_EQ(held, subsets.rows()) << seed;
  }
}

}  // namespace
}  // namespace coterie::groups
