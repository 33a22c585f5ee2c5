#include "core/export/engines/joint_frames.h"

#include "core/base/overloaded.h"

#include <fmt/format.h>

#include <algorithm>

namespace ragsmith::engines {
namespace {

Quat turn(float degrees, const Vec3& axis) {
    return glm::angleAxis(glm::radians(degrees), axis);
}

EulerJoint turned(const Joint& joint, const Quat& rotation, const std::array<AngleRange, 3>& ranges) {
    const Transform frame{.rotation = rotation};
    return {joint.parentFrame * frame, joint.childFrame * frame, ranges};
}

/// How far the Euler ranges let the joint pass its limit, which is farthest with both swings at their ends.
float cornerExcessDeg(const Joint& joint) {
    const auto [parentFrame, childFrame, ranges] = toEuler(joint);
    float worst = 0;
    for (const float twist : {ranges[0].low, ranges[0].high}) {
        for (const float middle : {ranges[1].low, ranges[1].high}) {
            const Quat child =
                parentFrame.rotation * fromEuler({twist, middle, ranges[2].high}) * glm::conjugate(childFrame.rotation);
            worst = std::max(worst, degreesPastLimit(joint.limit, jointRotation(joint, noRotation, child)));
        }
    }
    return worst;
}

} // namespace

EulerJoint toEuler(const Joint& joint) {
    const Vec2 swing = swingOf(joint.limit);
    const float middle = std::min({swing.x, swing.y, widestMiddleDeg});
    const float outer = std::max(swing.x, swing.y);
    return turned(joint, swing.x > swing.y ? turn(90, axisX) : noRotation,
                  {rangeAboutX(joint.limit), {-middle, middle}, {-outer, outer}});
}

EulerJoint hingeAboutZ(const Joint& joint) {
    return turned(joint, turn(90, axisY), {AngleRange(), AngleRange(), rangeAboutX(joint.limit)});
}

void noteEulerLosses(const std::vector<Joint>& joints, Losses& losses) {
    constexpr float noticeableDeg = 0.5F;
    const auto listed = [&](const Joint& joint) { return std::ranges::count(joints, joint.name, &Joint::name) > 0; };
    float worst = 0;
    for (const Joint& joint : joints) {
        worst = std::max(worst, cornerExcessDeg(joint));
    }
    losses.forJoints([&](const Joint& joint) { return listed(joint) && cornerExcessDeg(joint) > noticeableDeg; },
                     fmt::format("The cone of {{}} becomes a range for each axis: turned about several at once, a "
                                 "joint can pass its limit by up to {:.0f}°.",
                                 std::ceil(worst)));
    losses.forJoints(
        [&](const Joint& joint) {
            const Vec2 swing = swingOf(joint.limit);
            return listed(joint) && std::min(swing.x, swing.y) > widestMiddleDeg;
        },
        fmt::format("The narrower swing of {{}} stops at {:.0f}°, short of gimbal lock.", widestMiddleDeg));
}

Quat fromEuler(const Vec3& degrees) {
    return turn(degrees.z, axisZ) * turn(degrees.y, axisY) * turn(degrees.x, axisX);
}

Vec3 eulerAngles(const Quat& rotation) {
    const Vec3 along = rotation * axisX;
    const float z = glm::degrees(std::atan2(along.y, along.x));
    const float y = glm::degrees(std::atan2(-along.z, std::hypot(along.x, along.y)));
    const Quat twist = glm::conjugate(fromEuler({0, y, z})) * rotation;
    return {std::remainder(glm::degrees(2 * std::atan2(twist.x, twist.w)), 360.0F), y, z};
}

AngleRange rangeAboutX(const JointLimit& limit) {
    return std::visit(Overloaded{[](const HingeLimit& hinge) { return hinge.angleDeg; },
                                 [](const SwingTwistLimit& cone) { return cone.twistDeg; },
                                 [](const FixedLimit&) { return AngleRange(); }},
                      limit);
}

Vec2 swingOf(const JointLimit& limit) {
    const auto* cone = std::get_if<SwingTwistLimit>(&limit);
    return cone != nullptr ? cone->swingDeg : Vec2(0);
}

bool isOval(const Joint& joint) {
    const Vec2 swing = swingOf(joint.limit);
    return swing.x != swing.y;
}

Joint centred(Joint joint) {
    const auto [low, high] = rangeAboutX(joint.limit);
    const AngleRange even{(low - high) / 2, (high - low) / 2};
    joint.childFrame.rotation *= turn(-(low + high) / 2, axisX);
    std::visit(Overloaded{[&](HingeLimit& hinge) { hinge.angleDeg = even; },
                          [&](SwingTwistLimit& cone) { cone.twistDeg = even; }, [](FixedLimit&) {}},
               joint.limit);
    return joint;
}

std::vector<Transform> zeroPose(const Assembly& assembly) {
    std::vector<Transform> pose;
    for (const Body& body : assembly.bodies) {
        pose.push_back(body.bind);
        if (const int index = findJointOfChild(assembly, body.name); index != none) {
            const Joint& joint = assembly.joints[index];
            pose.back() = pose[findBody(assembly, joint.parent)] * joint.parentFrame * inverse(joint.childFrame);
            pose.back().rotation = glm::normalize(pose.back().rotation);
        }
    }
    return pose;
}

} // namespace ragsmith::engines
