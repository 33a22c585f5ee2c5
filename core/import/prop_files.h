#pragma once

#include "core/base/result.h"
#include "core/character/character.h"
#include "core/model/profile.h"

namespace ragsmith {

/// Hangs the meshes of `donor` from a new bone under `prop.bone`, with the donor's origin and axes on that bone's.
/// Both are in their files' own spaces.
Result<> addProp(Character& character, Character donor, const PropFile& prop);

} // namespace ragsmith
