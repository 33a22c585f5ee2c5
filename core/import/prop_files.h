#pragma once

#include "core/base/result.h"
#include "core/character/character.h"
#include "core/model/profile.h"

namespace ragsmith {

/// Hangs the meshes of `donor` from a new bone under `prop.bone`, with the donor's origin and axes on that bone's.
/// The character is in model space, the donor in its file's.
Result<> addProp(Character& character, Character donor, const PropFile& prop);

} // namespace ragsmith
