#pragma once

#include "core/base/result.h"
#include "core/character/character.h"

namespace ragsmith {

/// Gives the character the clips of `donor`, which was read from `file`, matching bones by name. Both are in their
/// files' own spaces, which may differ in units and in which way is up. A file's only clip is named after the file.
Result<> addClips(Character& character, const Character& donor, const std::string& file, Diagnostics& notices);

} // namespace ragsmith
