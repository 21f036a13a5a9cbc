#pragma once

#include "coterie/io/file.hpp"

namespace coterie::io {

/// Throws InputError for the damage that libmatio lets pass in files before version 7.3. It skips
/// checksums, reads past the end of short arrays, and recurses without a limit.
void check_mat_structure(const Source& source);

}  // namespace coterie::io
