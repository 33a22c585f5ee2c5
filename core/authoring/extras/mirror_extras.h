#pragma once

#include "core/model/profile.h"

// The part of `keepSymmetric` that is no body's.
namespace ragsmith {

/// One that is added, changed or removed is so between the bodies of the other side too.
void mirrorExtraJoints(const Assembly& before, Profile& profile);

/// Changed settings go to the strand that starts at the mirror image of the first bone.
void mirrorStrands(const Assembly& before, Profile& profile);

} // namespace ragsmith
