#pragma once

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <string>

#include "coterie/error.hpp"
#include "coterie/io/read_counts.hpp"

namespace coterie::io {

/// Counts as "a|b=2 a|c=1", or as "a|b a|c" without weights.
inline std::string spell(const Counts& counts) {
  std::string out;
  for (std::size_t row = 0; row < counts.rows(); ++row) {
    for (const Member member : counts.row(row)) (out += counts.labels[member]) += '|';
    out.pop_back();
    out += counts.weights.empty() ? " " : fmt::format("={} ", counts.weights[row]);
  }
  return out.substr(0, out.size() - 1);
}

/// The counts in a file, spelled out, or else the message with which it is refused.
inline std::string read(const std::string& bytes, const ReadCountsOptions& options = {},
                        const std::string& name = "file") {
  try {
    return spell(read_counts({.name = name, .bytes = bytes}, options).counts);
  } catch (const InputError& error) {
    return error.what();
  }
}

inline testing::AssertionResult says(const std::string& message,
                                     std::initializer_list<std::string_view> parts) {
  for (const std::string_view part : parts) {
    if (message.find(part) == std::string::npos) {
      return testing::AssertionFailure() << "no \"" << part << "\" in: " << message;
    }
  }
  return testing::AssertionSuccess();
}

}  // namespace coterie::io
