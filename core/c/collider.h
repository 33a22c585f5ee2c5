#pragma once

#include "core/c/shape.h"
#include "core/c/world.h"

#include <BulletCollision/CollisionShapes/btCompoundShape.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>

#include <utility>

namespace ragsmith::c {

/// The copy of one of the host's objects. A loose one is simulated, so that it yields as the original would, and then
/// put back where the host has it. Any other is a static body, which the world moves on after each substep.
class Collider final : public Object {
public:
    static constexpr const char* kind = "collider";

    Collider(std::shared_ptr<World> world, const RagsmithColliderDef& def);
    ~Collider() override;

    void move(const RagsmithMotion& motion);
    Bounds bounds() const;

    /// Nothing can push it, and it moves.
    bool isDriven() const { return driven_; }
    void advance(float seconds);

    /// Of a loose one, before each step: it counts as a few times the heaviest ragdoll at most.
    void limitMass();

    /// Of its contacts with a ragdoll's body, in the substep that has just ended.
    void takeContacts(const btPersistentManifold& manifold);

    /// Linear and angular, since the last call.
    std::pair<Vec3, Vec3> takeImpulse() { return {std::exchange(impulse_, Vec3(0)), std::exchange(twist_, Vec3(0))}; }

private:
    btCollisionShape& gather(const RagsmithColliderDef& def);
    void setDriven(bool driven);

    std::shared_ptr<World> world_;
    float mass_;
    std::vector<std::shared_ptr<LevelShape>> parts_;
    btCompoundShape compound_;
    std::unique_ptr<btRigidBody> body_;
    Vec3 impulse_{0};
    Vec3 twist_{0};
    bool driven_ = false;
};

} // namespace ragsmith::c
