#include "core/simulation/collapse.h"

#include "core/runtime/bullet_math.h"

#include <algorithm>
#include <random>

namespace ragsmith {
namespace {

constexpr float buckleSpin = 10;   ///< rad/s that a leg joint would get if its two bodies were free.
constexpr float leanSpin = 0.4F;   ///< rad/s of the whole figure about its feet.
constexpr float movingSpeed = 1;   ///< m/s at which a figure has no balance to lose.
constexpr float footHeight = 0.1F; ///< Metres above the lowest body within which a body bears weight.

constexpr float proppedShare = 0.15F; ///< Of the root body's standing height above the floor.
constexpr float leastPropped = 0.08F; ///< Metres.
constexpr float sittingSlope = 0.45F; ///< The sine of the trunk's angle to the floor.
constexpr float stalledSpeed = 0.5F;  ///< m/s of the root body.
constexpr float fallSeconds = 0.6F;   ///< Left to the nudge alone.
constexpr float pressRise = 1;        ///< Gravities a second.
constexpr float hardestPress = 0.7F;  ///< Gravities; under the floor's friction.
constexpr float longestPress = 1.5F;  ///< Seconds. A shape such as a huge head may leave no lower way to lie.

/// The standard distributions differ between libraries; the generator does not.
float between(std::mt19937& random, float low, float high) {
    return low + (high - low) * float(random() >> 8U) / float(1U << 24U);
}

float lowestPoint(const Body& body, const Transform& frame) {
    const Vec3 down = glm::conjugate(frame.rotation) * -axisY;
    float height = std::numeric_limits<float>::max();
    for (const Shape& shape : body.shapes) {
        height = std::min(height, (frame * supportPoint(shape, down)).y);
    }
    return height;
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
    return lowestPoint(ragdoll.def().assembly.bodies[body], ragdoll.bodyFrame(body));
}

void Collapse::begin(Ragdoll& ragdoll, uint32_t seed) {
    const std::vector<Body>& bodies = ragdoll.def().assembly.bodies;
    const auto withRole = [&](const char* role) { return std::ranges::find(bodies, role, &Body::role); };
    if (withRole("pelvis") == bodies.begin() && withRole("thigh_l") != bodies.end()) {
        for (const char* role : {"spine", "head", "chest"}) {
            chest_ = withRole(role) == bodies.end() ? chest_ : int(withRole(role) - bodies.begin());
        }
    }
    proppedHeight_ =
        std::max(proppedShare * lowestPoint(bodies[0], bodies[0].bind), leastPropped * ragdoll.def().scale.length);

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

bool Collapse::isPropped(const Ragdoll& ragdoll) const {
    const auto trunkSlope = [&] {
        return directionOr(ragdoll.bodyFrame(chest_).position - ragdoll.bodyFrame(0).position, axisX).y;
    };
    return heightAboveFloor(ragdoll, 0) > proppedHeight_ || (chest_ != none && trunkSlope() > sittingSlope);
}

void Collapse::keepFalling(Ragdoll& ragdoll, float seconds) {
    const RagdollDef& def = ragdoll.def();
    const float step = seconds / def.scale.time();
    time_ += step;
    const bool stalled = ragdoll.rigidBody(0).getLinearVelocity().length() < stalledSpeed * def.scale.speed();
    if (time_ < fallSeconds || pressedFor_ > longestPress || !stalled || !isPropped(ragdoll)) {
        return;
    }
    pressedFor_ += step;

    const Vec3 left = ragdoll.bodyFrame(0).rotation * (glm::conjugate(def.assembly.bodies[0].bind.rotation) * axisX);
    if (side_ == 0) {
        side_ = left.y > 0 ? -1 : 1;
    }
    const float gravities = std::min(pressRise * pressedFor_, hardestPress);
    const btVector3 press = toBullet(left * Vec3(side_, 0, side_) * gravities * standardGravity);
    const auto push = [&](btRigidBody& body) { body.applyCentralForce(press * body.getMass()); };
    push(ragdoll.rigidBody(0));
    for (const JointDef& joint : def.joints) {
        push(ragdoll.rigidBody(joint.child));
    }
}

} // namespace ragsmith
