#include "core/sorted_keys.hpp"

#include <gtest/gtest.h>

#include <array>
#include <map>
#include <random>
#include <string>

namespace coterie {
namespace {

using Texts = std::vector<std::string>;
using Places = std::vector<std::pair<int, std::uint32_t>>;

TEST(SortedKeys, AgreesWithAnOrderedMap) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed)
  for (const std::size_t size : {0, 1, 30, 700, 40'000}) {
    std::array<Texts, 2> lists;
    std::map<std::string, Places> expected;
    for (int list = 0; list < 2; ++list) {
      for (std::uint32_t index = 0; index < size; ++index) {
        std::string key(8 * (random() % 3), 'p');  // shared words
        for (auto left = random() % 11; left > 0; --left) key += "ap\xE9"[random() % 3];
        expected[key].emplace_back(list, index);
        lists[list].push_back(key);
      }
    }
    const SortedKeys sorted(
        lists, [](const Texts& list) { return list.size(); },
        [](const Texts& list, auto index, auto depth) { return word_of(list[index], depth); });
    ASSERT_EQ(sorted.size(), expected.size());
    for (std::size_t rank = 0; const auto& [key, places] : expected) {
      Places found;
      for (const auto& entry : sorted[rank++]) found.emplace_back(entry.list, entry.index);
      ASSERT_EQ(found, places) << key;
    }
  }
}

}  // namespace
}  // namespace coterie
