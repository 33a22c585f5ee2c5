#include "core/runtime/behaviour/gestures.h"

#include "core/runtime/rig/posed_joint.h"

#include <algorithm>

namespace ragsmith {
namespace {

constexpr float dampingRatio = 0.9F;
constexpr float fullTorqueAt = 0.6F;    ///< Radians of error at most. A light hand must still bear a load.
constexpr float leastStrength = 3;      ///< Times the limb's own weight, whatever its size beside the figure.
constexpr float fastestTurn = 14;       ///< rad/s.
constexpr float slightestTurn = 0.002F; ///< Radians.
constexpr float glimpse = 0.02F;        ///< Seconds over which a goal's speed is taken.

const Joint& jointOf(const RagdollDef& def, int body) {
    return def.assembly.joints[def.bodies[body].joint];
}

Quat animatedRotation(const Bearing& bearing, int body) {
    const std::vector<BodySense>& bodies = bearing.senses.bodies;
    return jointRotation(jointOf(bearing.def, body), bodies[bearing.def.bodies[body].parent].animated.rotation,
                         bodies[body].animated.rotation);
}

/// The joint's parent frame in the world.
Quat socketOf(const Bearing& bearing, int body) {
    return bearing.senses.bodies[bearing.def.bodies[body].parent].frame.rotation *
           jointOf(bearing.def, body).parentFrame.rotation;
}

Quat asJointRotation(const Bearing& bearing, int body, const Quat& inWorld) {
    return glm::conjugate(socketOf(bearing, body)) * inWorld * jointOf(bearing.def, body).childFrame.rotation;
}

/// Two-bone inverse kinematics. The limb is solved as it is animated, since its pivots follow the animation, and then
/// turned as a whole.
class LimbSolver {
public:
    struct Solution {
        Quat top = noRotation; ///< In the world.
        float bend = 0;        ///< Radians of the hinge, from the animated pose.
    };

    LimbSolver(const Bearing& bearing, const Limb& limb) : top_(bearing.senses.bodies[limb.top]) {
        const RagdollDef& def = bearing.def;
        const std::vector<BodySense>& bodies = bearing.senses.bodies;
        const auto pivotOf = [&](int body) { return bodies[body].animated * jointOf(def, body).childFrame.position; };
        const Vec3 tip = bodies[limb.last].animated * (inverse(def.assembly.bodies[limb.last].bind) * limb.tip);
        const Vec3 middle = limb.middle == none ? tip : pivotOf(limb.middle);
        upper_ = middle - pivotOf(limb.top);
        lower_ = tip - middle;
        if (limb.middle != none) {
            const Joint& hinge = jointOf(def, limb.middle);
            const AngleRange& range = std::get<HingeLimit>(hinge.limit).angleDeg;
            axis_ = bodies[limb.middle].animated.rotation * hinge.childFrame.rotation * axisX;
            range_ =
                glm::radians(Vec2(range.low, range.high)) - toSwingTwist(animatedRotation(bearing, limb.middle)).twist;
        }
    }

    Solution solve(const Vec3& way, const Vec3& pole) const {
        const Vec3 along = directionOr(way, -axisY);
        if (axis_ == Vec3(0)) {
            const Vec3 now = top_.frame.rotation * glm::conjugate(top_.animated.rotation) * directionOr(upper_, along);
            return {rotationBetween(now, along) * top_.frame.rotation};
        }
        // The law of cosines, across the hinge.
        const float axial = glm::dot(upper_, axis_) * glm::dot(lower_, axis_);
        const Vec2 across(glm::dot(upper_, lower_) - axial, glm::dot(upper_, glm::cross(axis_, lower_)));
        const float distance = std::min(glm::length(way), straightest * (glm::length(upper_) + glm::length(lower_)));
        const float cosine = ((distance * distance - glm::dot(upper_, upper_) - glm::dot(lower_, lower_)) / 2 - axial) /
                             std::max(glm::length(across), 1e-12F);
        const float straight = std::atan2(across.y, across.x);
        const float sense = (range_.x + range_.y) / 2 > straight ? 1 : -1;
        const float bend =
            std::clamp(straight + sense * std::acos(std::clamp(cosine, -1.0F, 1.0F)), range_.x, range_.y);
        const Vec3 span = directionOr(upper_ + glm::angleAxis(bend, axis_) * lower_, along);
        return {rotationFromAxes(along, pole) *
                    glm::conjugate(rotationFromAxes(span, glm::cross(span, axis_) * sense)) * top_.animated.rotation,
                bend};
    }

private:
    const BodySense& top_;
    Vec3 upper_{0};
    Vec3 lower_{0};
    Vec3 axis_{0}; ///< Zero with no hinge.
    Vec2 range_{0};
};

JointLimit widened(JointLimit limit, float radians) {
    if (auto* cone = std::get_if<SwingTwistLimit>(&limit)) {
        cone->swingDeg += glm::degrees(radians);
    }
    return limit;
}

Spring mixed(const Spring& a, const Spring& b, float share) {
    return {glm::mix(a.stiffness, b.stiffness, share), glm::mix(a.damping, b.damping, share),
            glm::mix(a.most, b.most, share), b.fastest};
}

} // namespace

void Gestures::turnTo(const Bearing& bearing, int body, const Quat& rotation, const Effort& effort) {
    setJoint(bearing, body, asJointRotation(bearing, body, rotation), effort,
             -bearing.senses.bodies[bearing.def.bodies[body].parent].spin);
}

void Gestures::bend(const Bearing& bearing, int body, const Vec3& turn, const Effort& effort) {
    if (glm::length(turn) < slightestTurn) {
        ask(bearing, body, animatedRotation(bearing, body), effort, Vec3(0));
        return;
    }
    setJoint(bearing, body,
             fromRotationVector(glm::conjugate(socketOf(bearing, body)) * turn) * animatedRotation(bearing, body),
             effort);
}

void Gestures::setJoint(const Bearing& bearing, int body, const Quat& rotation, const Effort& effort,
                        const Vec3& spin) {
    if (effort.weight > 0) {
        PosedJoint posed;
        const JointLimit limit = widened(jointOf(bearing.def, body).limit, asked_[body].give);
        posed.limit = &limit;
        posed.rotation = animatedRotation(bearing, body);
        ask(bearing, body, posed.limited(glm::normalize(rotation)), effort, spin);
    }
}

void Gestures::ask(const Bearing& bearing, int body, const Quat& rotation, const Effort& effort, const Vec3& spin) {
    const RagdollDef& def = bearing.def;
    const BodyDef& own = def.bodies[body];
    const BodySense& sense = bearing.senses.bodies[body];
    if (effort.weight <= 0 || !sense.attached) {
        return;
    }
    const Quat aim = glm::conjugate(def.bodies[own.parent].mass.bodyFromMass.rotation) *
                     jointOf(def, body).parentFrame.rotation * rotation;

    const float share = effort.share * sense.strength;
    const float rate = glm::two_pi<float>() * effort.hertz * def.scale.spin();
    const float load = effort.torque * def.scale.length * def.bodies[0].limb.mass * def.scale.gravity();
    const float stiffness = std::max(own.limb.inertia * rate * rate, load / fullTorqueAt);
    const float fastest = fastestTurn * def.scale.spin();
    const Spring spring{stiffness * share, 2 * dampingRatio * stiffness / rate * std::sqrt(share),
                        std::max(load, leastStrength * own.limb.weightTorque) * share, fastest};

    Asked& asked = asked_[body];
    const Quat parentMass =
        bearing.senses.bodies[own.parent].frame.rotation * def.bodies[own.parent].mass.bodyFromMass.rotation;
    // As a layer of paint over the others.
    asked.weight += (1 - asked.weight) * effort.weight;
    const float cover = effort.weight / asked.weight;
    asked.aim = cover < 1 ? glm::slerp(asked.aim, aim, cover) : aim;
    asked.spin =
        glm::mix(asked.spin, glm::conjugate(parentMass) * spin / std::max(1.0F, glm::length(spin) / fastest), cover);
    asked.spring = mixed(asked.spring, spring, cover);
}

void Gestures::reach(const Bearing& bearing, const Limb& limb, const Reach& goal, const Effort& effort) {
    if (effort.weight <= 0) {
        return;
    }
    const LimbSolver solver(bearing, limb);
    const float soon = glimpse * bearing.scale.time();
    const LimbSolver::Solution now = solver.solve(goal.way, goal.pole);
    const LimbSolver::Solution next =
        goal.velocity == Vec3(0) ? now : solver.solve(goal.way + goal.velocity * soon, goal.pole);
    const std::vector<BodySense>& bodies = bearing.senses.bodies;
    setJoint(bearing, limb.top, asJointRotation(bearing, limb.top, glm::conjugate(goal.parentTurn) * now.top), effort,
             toRotationVector(next.top * glm::conjugate(now.top)) / soon -
                 bodies[bearing.def.bodies[limb.top].parent].spin * (1 - goal.hold));
    if (limb.middle != none) {
        Effort lesser = effort;
        lesser.torque *= 0.7F;
        ask(bearing, limb.middle, animatedRotation(bearing, limb.middle) * glm::angleAxis(now.bend, axisX), lesser,
            socketOf(bearing, limb.middle) * axisX * ((next.bend - now.bend) / soon));
    }
}

void Gestures::press(const Bearing& bearing, int body, const Vec3& force, const Vec3& point) {
    asked_[body].force += force;
    asked_[body].torque += glm::cross(point - bearing.senses.bodies[body].center, force);
}

void Gestures::layOver(Orders& orders) const {
    for (size_t body = 0; body < asked_.size(); ++body) {
        const Asked& asked = asked_[body];
        BodyOrder& order = orders.bodies[body];
        order.force = asked.force;
        order.torque = asked.torque;
        order.guided = order.guided && !asked.grips;
        order.grips = asked.grips;
        order.homing.reset();
        if (asked.weight > 0 && order.aim && !order.carry) {
            JointAim& aim = *order.aim;
            // A muscle that has let go has no say in where the joint goes.
            const float say = asked.spring.stiffness * asked.weight;
            const float share = say > 0 ? say / (say + aim.turn.stiffness * (1 - asked.weight)) : 0;
            aim.frame.rotation = share < 1 ? glm::slerp(aim.frame.rotation, asked.aim, share) : asked.aim;
            aim.spin = glm::mix(aim.spin, asked.spin, share);
            aim.give = asked.give;
            aim.turn = mixed(aim.turn, asked.spring, asked.weight);
        }
    }
}

} // namespace ragsmith
