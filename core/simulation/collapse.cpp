#include "core/simulation/collapse.h"

#include "core/runtime/bullet_math.h"

#include <algorithm>
#include <array>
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
constexpr float pressLever = 0.2F;    ///< Metres.
constexpr float longestPress = 1.5F;  ///< Seconds. A shape such as a huge head may leave no lower way to lie.

struct Slump {
    std::string_view role;
    float spin; ///< rad/s.
};
constexpr std::array<Slump, 5> slumpSpins{
    {{"spine", 0.6F}, {"chest", 0.8F}, {"head", 2.5F}, {"upper_arm_l", 3.5F}, {"upper_arm_r", 3.5F}}};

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

/// Adds a spin about a point to one body and all that hangs from it.
void spinLimb(Ragdoll& ragdoll, int top, const Vec3& pivot, const Vec3& spin) {
    btRigidBody& body = ragdoll.rigidBody(top);
    body.setLinearVelocity(body.getLinearVelocity() +
                           toBullet(spin).cross(body.getCenterOfMassPosition() - toBullet(pivot)));
    body.setAngularVelocity(body.getAngularVelocity() + toBullet(spin));
    for (const JointDef& joint : ragdoll.def().joints) {
        if (joint.parent == top) {
            spinLimb(ragdoll, joint.child, pivot, spin);
        }
    }
}

/// A direction of model space, carried along by the root body.
Vec3 figureAxis(const Ragdoll& ragdoll, const Vec3& axis) {
    return ragdoll.bodyFrame(0).rotation * (glm::conjugate(ragdoll.def().assembly.bodies[0].bind.rotation) * axis);
}

/// Drops a humanoid's head, trunk and arms. They weigh nothing while the legs give way, and would hold their pose.
void slump(Ragdoll& ragdoll, const Vec3& toward, float strength, std::mt19937& random) {
    const Vec3 ahead = figureAxis(ragdoll, axisZ) + toward;
    for (const JointDef& joint : ragdoll.def().joints) {
        const auto entry = std::ranges::find(slumpSpins, ragdoll.def().assembly.bodies[joint.child].role, &Slump::role);
        if (entry != slumpSpins.end()) {
            const Vec3 pivot = ragdoll.bodyFrame(joint.child).position;
            const Vec3 along =
                directionOr(fromBullet(ragdoll.rigidBody(joint.child).getCenterOfMassPosition()) - pivot, axisY);
            const Vec3 axis = glm::cross(axisY, along + ahead * std::max(0.0F, along.y));
            spinLimb(ragdoll, joint.child, pivot, axis * entry->spin * strength * between(random, 0.6F, 1.2F));
        }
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
    const Vec3 toward(std::sin(heading), 0, std::cos(heading));
    const Vec3 level(1, 0, 1);
    const float speed = glm::length(fromBullet(ragdoll.rigidBody(0).getLinearVelocity()) * level);
    const float strength = spinScale * std::max(0.0F, 1 - speed / (movingSpeed * ragdoll.def().scale.speed()));
    spinLimb(ragdoll, 0, ragdoll.bodyFrame(0).position * level, glm::cross(axisY, toward) * leanSpin * strength);
    if (chest_ != none) {
        slump(ragdoll, toward, strength, random);
    }
    const std::vector<bool> legs = legJoints(ragdoll);
    for (int joint = 0; joint < std::ssize(legs); ++joint) {
        if (legs[joint]) {
            buckle(ragdoll, joint, buckleSpin * spinScale * between(random, 0.2F, 1.2F));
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

    const Vec3 left = figureAxis(ragdoll, axisX);
    if (side_ == 0) {
        side_ = left.y > 0 ? -1 : 1;
    }
    const float gravities = std::min(pressRise * pressedFor_, hardestPress);
    btRigidBody& root = ragdoll.rigidBody(0);
    float mass = root.getMass();
    for (const JointDef& joint : def.joints) {
        mass += def.assembly.bodies[joint.child].mass;
    }
    // Applied above the body, so that the figure rolls over where it would otherwise slide.
    root.applyForce(toBullet(left * Vec3(side_, 0, side_) * gravities * standardGravity * mass),
                    toBullet(axisY * pressLever * def.scale.length));
}

} // namespace ragsmith
