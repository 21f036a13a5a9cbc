#pragma once

#include <string_view>

// The pages that CMakeLists.txt assembles from page/, each with a place for its data.

namespace coterie::report {

[[nodiscard]] std::string_view groups_page();
[[nodiscard]] std::string_view clusters_page();

}  // namespace coterie::report
