#include "core/runtime/bullet/level_ray.h"

#include "core/runtime/bullet/puppet.h"

#include <BulletCollision/CollisionDispatch/btCollisionWorld.h>

namespace ragsmith {

std::optional<Surface> castAtLevel(const btCollisionWorld& world, const Vec3& from, const Vec3& to, int group,
                                   int mask) {
    struct Ray final : btCollisionWorld::ClosestRayResultCallback {
        using ClosestRayResultCallback::ClosestRayResultCallback;

        bool needsCollision(btBroadphaseProxy* proxy) const override {
            const auto& object = *static_cast<const btCollisionObject*>(proxy->m_clientObject);
            return !PuppetBody::of(object) && object.hasContactResponse() &&
                   ClosestRayResultCallback::needsCollision(proxy);
        }
    } ray(toBullet(from), toBullet(to));
    ray.m_collisionFilterGroup = group;
    ray.m_collisionFilterMask = mask;
    if (from != to) {
        world.rayTest(ray.m_rayFromWorld, ray.m_rayToWorld, ray);
    }
    return ray.hasHit() ? std::optional(Surface{fromBullet(ray.m_hitPointWorld),
                                                directionOr(fromBullet(ray.m_hitNormalWorld), axisY)})
                        : std::nullopt;
}

} // namespace ragsmith
