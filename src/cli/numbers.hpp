#pragma once

#include <fmt/format.h>

#include <charconv>
#include <string_view>
#include <type_traits>
#include <utility>

#include "coterie/error.hpp"

namespace coterie::cli {

/// The value of an option. Throws InputError, naming it, unless all of `text` is a number.
template <class Value>
Value parse_number(std::string_view option, std::string_view text) {
  Value value{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc() || end != text.end()) {
    throw InputError(fmt::format("{} is \"{}\", but must be a {}number{}", option, text,
                                 std::is_integral_v<Value> ? "whole " : "",
                                 std::is_unsigned_v<Value> ? " from 0" : ""));
  }
  return value;
}

/// The ends of "A..B", or of "A" alone.
template <class Value>
std::pair<Value, Value> parse_range(std::string_view option, std::string_view text) {
  const std::size_t dots = text.find("..");
  const auto first = parse_number<Value>(option, text.substr(0, dots));
  if (dots == std::string_view::npos) return {first, first};
  const auto last = parse_number<Value>(option, text.substr(dots + 2));
  if (last < first) {
    throw InputError(
        fmt::format("{} is \"{}\", but must start with the smaller end", option, text));
  }
  return {first, last};
}

}  // namespace coterie::cli
