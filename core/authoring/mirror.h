#pragma once

#include "core/authoring/project.h"

namespace ragsmith {

/// The body on the other side: by role, by name, or else by place. The body itself in the middle, and `none` where it
/// is on one side alone.
int mirrorBody(const Assembly& assembly, int body);

/// Likewise for any bone.
int mirrorBone(const Project& project, int bone);

/// Makes the body's mirror image its exact reflection: shapes, mass, material, joint, followers, collision pairs and
/// the settings of its chain. Does nothing for a body that has no other side.
void mirrorOnto(Profile& profile, int body);

/// Repeats on the other side whatever differs from `before` on one side alone.
void keepSymmetric(const Assembly& before, Profile& profile);

} // namespace ragsmith
