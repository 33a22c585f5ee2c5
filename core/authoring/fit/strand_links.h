#pragma once

#include "core/character/character.h"
#include "core/model/assembly.h"

namespace ragsmith {

/// A link for a bone and for each below it that leads to skin. Empty if none does.
std::vector<StrandLink> measureLinks(const Character& character, int firstBone);

} // namespace ragsmith
