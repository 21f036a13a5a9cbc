#pragma once

#include <string>

#include "coterie/io/file.hpp"
#include "coterie/prior.hpp"

namespace coterie::io {

/// The prior as versioned JSON, which `read_prior` reads back exactly.
[[nodiscard]] std::string format_prior(const Prior& prior);

/// Throws InputError.
[[nodiscard]] Prior read_prior(const Source& source);

}  // namespace coterie::io
