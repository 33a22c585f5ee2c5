#pragma once

#include "core/geometry/bullet_math.h"
#include "core/runtime/bullet/joint_constraint.h"
#include "core/runtime/bullet/tie.h"
#include "core/runtime/rig/hand_over.h"

#include <BulletDynamics/Dynamics/btRigidBody.h>

class btDiscreteDynamicsWorld;

namespace ragsmith {

class Puppet;
class PuppetWatch;

inline constexpr float stillSpeed = 0.05F; ///< m/s.
inline constexpr float stillSpin = 0.3F;   ///< rad/s.

inline bool isFinite(const btRigidBody& body) {
    const btTransform& frame = body.getWorldTransform();
    return std::isfinite(frame.getOrigin().length2() + frame.getBasis()[0].length2() +
                         body.getLinearVelocity().length2() + body.getAngularVelocity().length2());
}

/// A ragdoll's body, as a world tells it from the game's own.
struct PuppetBody final : btRigidBody {
    PuppetBody(const btRigidBodyConstructionInfo& info, const RagdollDef& definition, int body)
        : btRigidBody(info), def(&definition), index(body) {
        m_extensionPointer = &mark;
    }

    /// Null for any other object. The game's classes may have no RTTI, and the user pointer and indices are the game's.
    static const PuppetBody* of(const btCollisionObject& object) {
        return object.internalGetExtensionPointer() == &mark ? static_cast<const PuppetBody*>(&object) : nullptr;
    }

    const RagdollDef* def;
    int index;
    PuppetWatch* watch = nullptr;
    Puppet* puppet = nullptr;
    JointConstraint* joint = nullptr; ///< To its parent, or else its tether.
    bool carried = false;
    bool guided = false;

    /// Of a guided body that is far to the side of its place: the velocity at which the ground draws it there, since a
    /// toe would stub on the way.
    std::optional<Vec3> homing;

    // What the behaviours put on it. They are kept apart from Bullet's forces, which the game owns and a step clears.
    Vec3 force{0};
    Vec3 torque{0};

    /// The tuned world's solver takes them itself.
    void applyEffortInStockWorld(float seconds);

    /// The world's axis that a planar ragdoll's plane lies across. Zero for any other.
    Vec3 planeNormal{0};

    /// Whether forces move it. A planar ragdoll's body is only ever free in its plane.
    void setFree(bool free);

    /// Sets `planeNormal` from the model's Z, and takes away all motion that would leave the plane.
    void enterPlane(const Quat& worldFromModel);

    /// Gives its mass that frame and motion.
    void place(const Course& course);

    /// Takes it elsewhere, with its motion.
    void move(const Transform& newFromOld);

    /// A carried body keeps the velocity that it is given, whatever it meets.
    void setCarried(bool carry);

    /// A guided body is on its way back to the animation, and must not catch: it slides on the ground, and in the tuned
    /// world passes through its ragdoll's other guided bodies.
    void setGuided(bool guide, bool grips);
    bool isSteered() const { return grip_ != 1; }

    // The tuned world's notes.
    int heldState = 0; ///< Its activation state, while it sits out a substep.
    btTransform stepStart = btTransform::getIdentity();
    mutable btTransform boxedAt = btTransform::getIdentity(); ///< Where it was when its contacts were last found.

    /// Its state is finite, and it is not so fast that this will soon end.
    bool isSound() const;
    bool hasFiniteLoad() const { return std::isfinite((getTotalForce() + getTotalTorque()).dot({1, 1, 1})); }

    bool hasMoved() const { return !(boxedAt == getWorldTransform()); }

private:
    static inline char mark = 0;
    float grip_ = 1;
    float ownFriction_ = 0; ///< While that is not 1.
};

/// Null for a constraint that is none of a ragdoll's own.
JointConstraint* jointOf(const btTypedConstraint& constraint);

/// How the tuned world steps one ragdoll. Times are seconds.
struct Pace {
    float longest = 0; ///< That its next substep may last.
    float owed = 0;    ///< That it has sat out.
    float lastStep = 0;
    float shared = 0;   ///< In a pile, the `longest` of all that lie in it. Otherwise 0.
    bool alone = false; ///< Its islands hold nothing but ragdolls that keep its pace.
    bool sitsOut = false;
    int bodiesInWorld = 0;
};

/// The Bullet objects of one ragdoll, in the order of its definition.
class Puppet {
public:
    Puppet(std::shared_ptr<const RagdollDef> definition, void* userData);

    /// In the world's unit, at this ragdoll's size.
    const RagdollDef& def() const { return *def_; }

    /// Gives each body its bone's place and velocity, and moves each pivot to where the pose has it.
    void takeOver(const HandOver& handOver, float worldPerModel);

    void enter(btDiscreteDynamicsWorld& world, int group, int mask, bool alive);
    void leave(btDiscreteDynamicsWorld& world);

    /// A span acts while the joints that it crosses are whole, and neither the animation nor balance moves its leg.
    void updateSpans();

    /// To a pose of the skeleton, which `worldPerModel` takes to the world's unit.
    void anchorTies(std::span<const Transform> pose, float worldPerModel);

    /// A tie acts unless the animation places both of its bodies. Only a strap keeps a prop that has been dropped.
    void updateTies();

    /// Until it leaves the world, it stands still and touches nothing.
    void freeze();

    /// Gives the new gravity to the bodies that Bullet's `setGravity` leaves out.
    void followGravity(const btVector3& gravity);

    /// A sleeping body that the game has moved gets new contacts in the next step, and then sleeps on.
    void stirIfMoved();

    /// Around a step of several substeps: makes the bodies' interpolation velocities the mean ones, not the last.
    void noteStepStart();
    void averageMotion(float seconds);

    /// Where the body's `bind` frame is in the world.
    Transform bodyFrame(int body) const;

    /// Likewise, `seconds` later by the motion of the last step.
    Transform bodyFrameAfter(int body, float seconds) const;
    Quat jointRotation(int joint) const;

private:
    std::shared_ptr<const RagdollDef> def_; ///< Holds the shapes, so it outlives the bodies.
    btRigidBody origin_{0, nullptr, nullptr};
    bool frozen_ = false;
    bool tethered_ = false; ///< The tethers are in the world.

public:
    std::vector<std::unique_ptr<PuppetBody>> bodies;
    std::vector<std::unique_ptr<JointConstraint>> joints;

    /// In life, one draws the root body to the animation's, and the others hold the props that have no joint.
    std::vector<std::unique_ptr<JointConstraint>> tethers;

    /// In the order of the definition's.
    std::vector<std::unique_ptr<JointConstraint>> spans;
    std::vector<std::unique_ptr<Tie>> ties;
    Pace pace;
};

} // namespace ragsmith
