#include "groups/model/lists.hpp"

namespace coterie::groups {

void Lists::append(std::span<const Lists> parts) {
  std::vector<std::pair<std::size_t, std::size_t>> starts{{size(), items()}};
  for (const Lists& part : parts) {
    starts.emplace_back(starts.back().first + part.size(), starts.back().second + part.items());
  }
  enlarge(first_, starts.back().first + 1);
  enlarge(items_, starts.back().second);
  for_each_index(parts.size(), 64, [&](std::size_t index) {
    const Lists& part = parts[index];
    const auto [list, item] = starts[index];
    for (std::size_t i = 1; i <= part.size(); ++i) first_[list + i] = item + part.first_[i];
    std::ranges::copy(part.items_, items_.data() + item);
  });
}

}  // namespace coterie::groups
