#pragma once

#include "core/character/character.h"
#include "core/model/assembly.h"

namespace ragsmith {

/// The character with each prop where its grip has it in the reference pose. Bones before `firstBone` stay.
Character withGrips(Character character, const Assembly& profile, size_t firstBone = 0);

} // namespace ragsmith
