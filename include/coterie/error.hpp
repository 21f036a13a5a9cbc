#pragma once

#include <stdexcept>

namespace coterie {

/// Bad input or a bad option. The message names the cause and, where there is one, the fix.
/// Stopping early is never an error: it is a status in the result.
class InputError : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

}  // namespace coterie
