#pragma once

#include "coterie/io/file.hpp"

namespace coterie::io {

/// Throws InputError for the damage that libmatio lets pass in files of versions 5 to 7. It skips
/// checksums, reads past the end of short arrays, allocates whatever a shape asks for, and recurses
/// without a limit.
void check_mat_structure(const Source& source);

}  // namespace coterie::io
