#include "core/simulation/collapse.h"

#include "core/runtime/bullet_math.h"

#include <BulletDynamics/Dynamics/btRigidBody.h>

#include <algorithm>
#include <random>

namespace ragsmith {
namespace {

constexpr float buckleSpin = 10;   ///< rad/s that a leg joint would get if its two bodies were free.
constexpr float leanSpin = 0.4F;   ///< rad/s of the whole figure about its feet.
constexpr float movingSpeed = 1;   ///< m/s at which a figure has no balance to lose.
constexpr float footHeight = 0.1F; ///< Metres above the lowest body within which a body bears weight.

/// The standard distributions differ between libraries; the generator does not.
float between(std::mt19937& random, float low, float high) {
    return low + (high - low) * float(random() >> 8U) / float(1U << 24U);
}

/// Per joint: whether it lies between the root and a body that the figure stands on.
std::vector<bool> legJoints(const Ragdoll& ragdoll) {
    const RagdollDef& def = ragdoll.def();
    float lowest = heightAboveFloor(ragdoll, 0);
    for (const JointDef& joint : def.joints) {
        lowest = std::min(lowest, heightAboveFloor(ragdoll, joint.child));
    }
    std::vector<bool> legs(def.joints.size());
    for (const JointDef& joint : def.joints) {
        if (heightAboveFloor(ragdoll, joint.child) < lowest + footHeight * def.scale.length) {
            for (int above = def.bodies[joint.child].joint; above != none;
                 above = def.bodies[def.joints[above].parent].joint) {
                legs[above] = true;
            }
        }
    }
    return legs;
}

/// Kicks the joint toward the middle of its range, which is the way that a leg folds.
void buckle(Ragdoll& ragdoll, int index, float spin) {
    const Joint& joint = ragdoll.def().assembly.joints[index];
    const JointDef& ends = ragdoll.def().joints[index];
    const Quat parentRotation = ragdoll.bodyFrame(ends.parent).rotation;
    const SwingTwist now = toSwingTwist(jointRotation(joint, parentRotation, ragdoll.bodyFrame(ends.child).rotation));
    Vec3 way(0, -now.swing);
    if (const auto* hinge = std::get_if<HingeLimit>(&joint.limit)) {
        way = axisX * (glm::radians(hinge->angleDeg.low + hinge->angleDeg.high) / 2 - now.twist);
    }
    way /= std::max(1.0F, glm::length(way));

    const btVector3 turn = toBullet(parentRotation * joint.parentFrame.rotation * way);
    const btVector3 axis = toBullet(directionOr(fromBullet(turn), axisX));
    btRigidBody& parent = ragdoll.rigidBody(ends.parent);
    btRigidBody& child = ragdoll.rigidBody(ends.child);
    const float give = parent.computeAngularImpulseDenominator(axis) + child.computeAngularImpulseDenominator(axis);
    child.applyTorqueImpulse(turn * (spin / give));
    parent.applyTorqueImpulse(turn * (-spin / give));
}

void lean(Ragdoll& ragdoll, const Vec3& toward, float spin) {
    const RagdollDef& def = ragdoll.def();
    const btVector3 velocity = ragdoll.rigidBody(0).getLinearVelocity();
    const float balance = 1 - std::hypot(velocity.x(), velocity.z()) / (movingSpeed * def.scale.speed());
    const btVector3 turn = toBullet(glm::cross(axisY, toward) * spin * std::max(0.0F, balance));
    const btVector3 feet = ragdoll.rigidBody(0).getCenterOfMassPosition() * btVector3(1, 0, 1);
    for (int index = 0; index < std::ssize(def.bodies); ++index) {
        btRigidBody& body = ragdoll.rigidBody(index);
        body.setLinearVelocity(body.getLinearVelocity() + turn.cross(body.getCenterOfMassPosition() - feet));
        body.setAngularVelocity(body.getAngularVelocity() + turn);
    }
}

} // namespace

float heightAboveFloor(const Ragdoll& ragdoll, int body) {
    const Transform frame = ragdoll.bodyFrame(body);
    const Vec3 down = glm::conjugate(frame.rotation) * -axisY;
    float height = std::numeric_limits<float>::max();
    for (const Shape& shape : ragdoll.def().assembly.bodies[body].shapes) {
        height = std::min(height, (frame * supportPoint(shape, down)).y);
    }
    return height;
}

void nudge(Ragdoll& ragdoll, uint32_t seed) {
    std::mt19937 random(seed);
    const float spinScale = ragdoll.def().scale.spin();
    const float heading = between(random, 0, SIMD_2_PI);
    lean(ragdoll, {std::sin(heading), 0, std::cos(heading)}, leanSpin * spinScale);
    const std::vector<bool> legs = legJoints(ragdoll);
    for (int joint = 0; joint < std::ssize(legs); ++joint) {
        if (legs[joint]) {
            buckle(ragdoll, joint, buckleSpin * spinScale * between(random, 0.5F, 1.5F));
        }
    }
}

} // namespace ragsmith
