#pragma once

#include "core/base/result.h"
#include "core/character/character.h"
#include "core/model/profile.h"

#include <stop_token>

namespace ragsmith {

/// Imports a model with its clip and prop files, and stands it in model space: by `source.placement` where that
/// speaks, by guesses otherwise. Writes the outcome to `source.modelFromFile`; spare meshes join `excludedMeshes`.
Result<Character> importAndPlace(Source& source, const FitChoices& choices, Diagnostics& notices,
                                 const std::stop_token& stop = {});

/// Its two halves, for a caller that must see the bones before it knows the choices. The first is in the file's space,
/// and has no props from other files yet.
Result<Character> importUnplaced(const Source& source, Diagnostics& notices, const std::stop_token& stop = {});
Result<Character> placeImported(Character character, Source& source, const FitChoices& choices, Diagnostics& notices,
                                const std::stop_token& stop = {});

/// The same import with no guesses: `source.modelFromFile` places it.
Result<Character> importAsRecorded(const Source& source, Diagnostics& notices, const std::stop_token& stop = {});

} // namespace ragsmith
