#include "core/runtime/ray_hit.h"

#include "core/geometry/shape_ray.h"
#include "core/runtime/rig/arguments.h"

namespace ragsmith {

Result<RayHit> castRay(const RagdollDef& def, std::span<const Transform> pose, const Vec3& origin,
                       const Vec3& direction) {
    const Vec3 way = glm::normalize(direction);
    const auto cast = [&] {
        RayHit hit;
        for (int body = 0; body < std::ssize(def.bodies); ++body) {
            const Transform bodyFromModel = inverse(scaled(pose[def.bodies[body].bone], 1));
            for (const Shape& shape : def.bodies[body].targets) {
                const auto distance = rayDistance(shape, bodyFromModel * origin, bodyFromModel.rotation * way);
                if (distance && (hit.body == none || *distance < hit.distance)) {
                    hit = {body, origin + way * *distance, *distance, def.bodies[body].zone, def.bodies[body].damage};
                }
            }
        }
        return hit;
    };
    return checkPose(def, pose, "pose")
        .and_then([&] { return checkPoint("origin", origin); })
        .and_then([&] { return checkPoint("direction", way); })
        .map(cast);
}

} // namespace ragsmith
