#pragma once

#include "core/runtime/behaviour/seam.h"

class btCollisionWorld;

namespace ragsmith {

/// The first solid thing on the way that is no ragdoll, and that a body of that group and mask would meet.
std::optional<Surface> castAtLevel(const btCollisionWorld& world, const Vec3& from, const Vec3& to, int group,
                                   int mask);

} // namespace ragsmith
