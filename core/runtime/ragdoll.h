#pragma once

#include "core/runtime/pose_map.h"
#include "core/runtime/ragdoll_def.h"

#include <BulletDynamics/Dynamics/btDiscreteDynamicsWorld.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>

#include <memory>
#include <span>

namespace ragsmith {

class JointConstraint;

/// Where the animation leaves off. Poses are in model space, with a frame for every bone of the bound skeleton.
struct HandOver {
    std::span<const Transform> pose;
    std::span<const Transform> earlierPose; ///< Gives each body its velocity. Empty: the limbs are still.
    float secondsEarlier = 1.0F / 60;       ///< Negative where that pose lies ahead.
    Transform worldFromModel;
    Vec3 velocity{0}; ///< m/s in the world: the character's own motion, on top of what the poses hold.
};

/// One character's bodies and joints. Only its constructor allocates.
class Ragdoll {
public:
    explicit Ragdoll(std::shared_ptr<const RagdollDef> def);
    ~Ragdoll();
    Ragdoll(const Ragdoll&) = delete;
    Ragdoll& operator=(const Ragdoll&) = delete;

    /// Enters the world in exactly the given pose, leaving any world that it was in. The world must outlive its stay.
    void activate(btDiscreteDynamicsWorld& world, const HandOver& handOver);
    void deactivate();
    bool active() const { return world_ != nullptr; }

    /// Writes every bone's frame in the world.
    void readPose(std::span<Transform> pose);

    /// Where a body's `bind` frame is in the world. Bodies and joints have the indices that they have in the assembly.
    Transform bodyFrame(int body) const;

    /// Metres between a joint's two pivots.
    float jointGap(int joint) const;
    float degreesPastLimit(int joint) const;

    /// True while every body is under 0.05 m/s and 0.3 rad/s, or what matches those at the character's size.
    bool isStill() const;

    const RagdollDef& def() const { return *def_; }
    btRigidBody& rigidBody(int body) { return *bodies_[body]; } ///< Its frame is that of `BodyDef::mass`.
    btTypedConstraint& constraint(int joint);

private:
    void placeBody(int body, const HandOver& handOver);
    void anchorJoint(int joint, std::span<const Transform> pose);

    std::shared_ptr<const RagdollDef> def_;
    std::vector<std::unique_ptr<btRigidBody>> bodies_;
    std::vector<std::unique_ptr<JointConstraint>> joints_;
    std::vector<Transform> bodyFrames_;
    PoseMap poseMap_;
    btDiscreteDynamicsWorld* world_ = nullptr;
};

} // namespace ragsmith
