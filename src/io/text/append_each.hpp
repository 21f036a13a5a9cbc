#pragma once

#include <cstddef>
#include <functional>
#include <string>

namespace coterie::io {

inline constexpr std::size_t kItemsPerTask = 2048;

/// Appends to `text` what belongs to one item, given its index.
using AppendItem = std::function<void(std::string& text, std::size_t index)>;

/// Appends the text of `count` items, in order. They are written in parallel, `block` to a task.
void append_each(std::string& out, std::size_t count, const AppendItem& append,
                 std::size_t block = kItemsPerTask);

}  // namespace coterie::io
