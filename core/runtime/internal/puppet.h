#pragma once

#include "core/runtime/internal/bullet_math.h"
#include "core/runtime/internal/definition.h"
#include "core/runtime/internal/joint_constraint.h"

#include <BulletDynamics/Dynamics/btRigidBody.h>

#include <typeinfo>

class btDiscreteDynamicsWorld;

namespace ragsmith {

class Puppet;
class PuppetWatch;

inline constexpr float stillSpeed = 0.05F; ///< m/s.
inline constexpr float stillSpin = 0.3F;   ///< rad/s.

/// A ragdoll's body, as a world tells it from the game's own.
struct PuppetBody final : btRigidBody {
    PuppetBody(const btRigidBodyConstructionInfo& info, const RagdollDef& definition, int body)
        : btRigidBody(info), def(&definition), index(body) {}

    /// Null for any other object.
    static const PuppetBody* of(const btCollisionObject& object) {
        return typeid(object) == typeid(PuppetBody) ? static_cast<const PuppetBody*>(&object) : nullptr;
    }

    const RagdollDef* def;
    int index;
    PuppetWatch* watch = nullptr;
    Puppet* puppet = nullptr;
    int heldState = 0; ///< Its activation state, while it sits out a substep.
};

/// How the tuned world steps one ragdoll. Times are seconds.
struct Pace {
    float longest = 0; ///< That its next substep may last.
    float owed = 0;    ///< That it has sat out.
    float lastStep = 0;
    bool alone = false; ///< Its islands hold nothing else.
    bool sitsOut = false;
    int bodiesInWorld = 0;
};

/// The Bullet objects of one ragdoll, in the order of its definition.
class Puppet {
public:
    Puppet(std::shared_ptr<const RagdollDef> definition, void* userData);

    /// In the world's unit, at this ragdoll's size.
    const RagdollDef& def() const { return *def_; }

    void enter(btDiscreteDynamicsWorld& world, int group, int mask);
    void leave(btDiscreteDynamicsWorld& world);

    /// Where the body's `bind` frame is in the world.
    Transform bodyFrame(int body) const;
    Quat jointRotation(int joint) const;

private:
    std::shared_ptr<const RagdollDef> def_; ///< Holds the shapes, so it outlives the bodies.

public:
    std::vector<std::unique_ptr<PuppetBody>> bodies;
    std::vector<std::unique_ptr<JointConstraint>> joints;
    Pace pace;
};

} // namespace ragsmith
