#pragma once

#include "core/runtime/ragdoll_def.h"

#include <span>

namespace ragsmith {

struct RayHit {
    int body = none;         ///< `none` if the ray met nothing.
    Vec3 point{0};           ///< Where it entered the body.
    float distance = 0;      ///< From the ray's origin.
    std::string_view zone{}; ///< The body's. It lasts as long as the definition.
    float damage = 0;        ///< The body's multiplier.
};

/// The first body that a ray enters in a pose, less the shapes that are for physics only. Give it the pose that is
/// drawn. It needs no physics world. All is in model space, and `direction` may have any length but 0. A pose of the
/// wrong length or a bad value is an error.
Result<RayHit> castRay(const RagdollDef& def, std::span<const Transform> pose, const Vec3& origin,
                       const Vec3& direction);

} // namespace ragsmith
