#include "core/authoring/joint_edits.h"

#include "core/authoring/body_edits.h"
#include "core/authoring/edits.h"
#include "core/base/ellipse.h"
#include "core/base/rotation.h"

#include <algorithm>
#include <utility>

namespace ragsmith {
namespace {

constexpr float widestSwing = 179; ///< Degrees.

/// The same angle, within half a turn of the range's middle.
float nearRange(const AngleRange& range, float degrees) {
    const float middle = (range.low + range.high) / 2;
    return middle + std::remainder(degrees - middle, 360.0F);
}

void include(AngleRange& range, float degrees) {
    const float angle = nearRange(range, degrees);
    range = {std::max(-180.0F, std::min(range.low, angle)), std::min(180.0F, std::max(range.high, angle))};
}

AngleRange scaledAbout(const AngleRange& range, float pivotDeg, float factor) {
    const float pivot = std::clamp(pivotDeg, range.low, range.high);
    return {std::max(-180.0F, pivot + (range.low - pivot) * factor),
            std::min(180.0F, pivot + (range.high - pivot) * factor)};
}

/// The rotations as they are seen once the parent frame has been turned from `before`.
std::vector<SwingTwist> seenFrom(const Joint& joint, const Quat& before, std::span<const Quat> rotations) {
    std::vector<SwingTwist> parts;
    for (const Quat& rotation : rotations) {
        parts.push_back(toSwingTwist(glm::conjugate(joint.parentFrame.rotation) * before * rotation));
    }
    return parts;
}

void growCone(Joint& joint, std::span<const Quat> rotations) {
    auto& cone = std::get<SwingTwistLimit>(joint.limit);
    const Quat before = joint.parentFrame.rotation;
    for (const int axis : {0, 1}) {
        AngleRange range{-cone.swingDeg[axis], cone.swingDeg[axis]};
        for (const SwingTwist& parts : seenFrom(joint, before, rotations)) {
            include(range, glm::degrees(parts.swing[axis]));
        }
        setSwingRange(joint, axis, range);
    }
    // Then the ellipse grows to take in its corners.
    float fill = 1;
    for (const SwingTwist& parts : seenFrom(joint, before, rotations)) {
        const Vec2 swing = glm::degrees(parts.swing);
        cone.swingDeg = glm::max(cone.swingDeg, glm::abs(swing));
        fill = std::max(fill, glm::length(swing / glm::max(cone.swingDeg, thinnestEllipse)));
        include(cone.twistDeg, glm::degrees(parts.twist));
    }
    cone.swingDeg = glm::min(cone.swingDeg * fill, widestSwing);
}

int parentOf(const Assembly& assembly, int body) {
    const int joint = findJointOfChild(assembly, assembly.bodies[body].name);
    return joint == none ? none : findBody(assembly, assembly.joints[joint].parent);
}

/// They share the bend of a joint that is no longer where they lie.
void dropSharingFollowers(Assembly& assembly, const std::string& body) {
    std::erase_if(assembly.followers, [&](const Follower& follower) {
        return follower.body == body && follower.mode != FollowMode::Attach;
    });
}

} // namespace

Quat restRotation(const Assembly& assembly, const Joint& joint) {
    return jointRotation(joint, assembly.bodies[findBody(assembly, joint.parent)].bind.rotation,
                         assembly.bodies[findBody(assembly, joint.child)].bind.rotation);
}

Quat clampedToLimit(const JointLimit& limit, const Quat& rotation) {
    const SwingTwist parts = toSwingTwist(rotation);
    const auto clamped = [&](const AngleRange& range) {
        return glm::radians(std::clamp(nearRange(range, glm::degrees(parts.twist)), range.low, range.high));
    };
    if (const auto* hinge = std::get_if<HingeLimit>(&limit)) {
        return fromSwingTwist({.twist = clamped(hinge->angleDeg)});
    }
    if (const auto* cone = std::get_if<SwingTwistLimit>(&limit)) {
        const Vec2 half = glm::radians(cone->swingDeg);
        const bool inside = glm::length(parts.swing / glm::max(half, thinnestEllipse)) <= 1;
        return fromSwingTwist({inside ? parts.swing : nearestOnEllipse(half, parts.swing), clamped(cone->twistDeg)});
    }
    return noRotation;
}

void setJointType(Assembly& assembly, int index, const JointLimit& example) {
    Joint& joint = assembly.joints[index];
    if (joint.limit.index() == example.index()) {
        return;
    }
    if (assembly.planar) {
        // Its frames already turn about Z.
        joint.parentFrame.rotation = glm::normalize(joint.parentFrame.rotation * restRotation(assembly, joint));
        joint.limit = std::holds_alternative<FixedLimit>(example) ? example : HingeLimit{{-30, 30}};
        return;
    }
    // A hinge's X is a swing-twist's Z, and its Y, along the limb, is the other's X.
    const Quat hingeFromCone = glm::quat_cast(Mat3(axisY, axisZ, axisX));
    const auto turnFrames = [&](const Quat& turn) {
        joint.parentFrame.rotation = joint.parentFrame.rotation * turn;
        joint.childFrame.rotation = joint.childFrame.rotation * turn;
    };
    SwingTwistLimit cone{{30, 30}, {-15, 15}};
    if (const auto* hinge = std::get_if<HingeLimit>(&joint.limit)) {
        const auto [low, high] = hinge->angleDeg;
        joint.parentFrame.rotation = joint.parentFrame.rotation * glm::angleAxis(glm::radians(low + high) / 2, axisX);
        turnFrames(hingeFromCone);
        cone = {{10, std::min((high - low) / 2, 179.0F)}, {-10, 10}};
    } else if (const auto* held = std::get_if<SwingTwistLimit>(&joint.limit)) {
        cone = *held;
    }
    joint.limit = cone;
    if (std::holds_alternative<SwingTwistLimit>(example)) {
        return;
    }
    // What the new type cannot turn about is set as in the reference pose, which then stays legal.
    const Quat parent = assembly.bodies[findBody(assembly, joint.parent)].bind.rotation;
    const Quat child = assembly.bodies[findBody(assembly, joint.child)].bind.rotation;
    const float bent = glm::degrees(toSwingTwist(jointRotation(joint, parent, child)).swing.y);
    joint.parentFrame.rotation = glm::normalize(glm::conjugate(parent) * child * joint.childFrame.rotation);
    joint.limit = FixedLimit();
    if (std::holds_alternative<HingeLimit>(example)) {
        turnFrames(glm::conjugate(hingeFromCone));
        joint.limit = HingeLimit{
            {std::clamp(-cone.swingDeg.y - bent, -180.0F, 0.0F), std::clamp(cone.swingDeg.y - bent, 0.0F, 180.0F)}};
    }
}

void setSwingRange(Joint& joint, int axis, const AngleRange& range) {
    Vec3 shift(0);
    shift[axis + 1] = glm::radians(range.low + range.high) / 2;
    joint.parentFrame.rotation = joint.parentFrame.rotation * fromRotationVector(shift);
    std::get<SwingTwistLimit>(joint.limit).swingDeg[axis] = std::min((range.high - range.low) / 2, widestSwing);
}

void scaleLimit(const Assembly& assembly, Joint& joint, float factor) {
    const SwingTwist rest = toSwingTwist(restRotation(assembly, joint));
    if (auto* hinge = std::get_if<HingeLimit>(&joint.limit)) {
        hinge->angleDeg = scaledAbout(hinge->angleDeg, glm::degrees(rest.twist), factor);
    } else if (auto* cone = std::get_if<SwingTwistLimit>(&joint.limit)) {
        joint.parentFrame.rotation = joint.parentFrame.rotation * fromSwingTwist({rest.swing * (1 - factor)});
        cone->swingDeg = glm::min(cone->swingDeg * factor, widestSwing);
        cone->twistDeg = scaledAbout(cone->twistDeg, glm::degrees(rest.twist), factor);
    }
    roundNumbers(joint);
}

void growToHold(Joint& joint, std::span<const Quat> rotations) {
    if (std::ranges::all_of(rotations, [&](const Quat& one) { return degreesPastLimit(joint.limit, one) < 0.02F; })) {
        return;
    }
    if (auto* hinge = std::get_if<HingeLimit>(&joint.limit)) {
        for (const Quat& rotation : rotations) {
            include(hinge->angleDeg, glm::degrees(toSwingTwist(rotation).twist));
        }
    } else if (std::holds_alternative<SwingTwistLimit>(joint.limit)) {
        growCone(joint, rotations);
    }
    roundNumbers(joint);
}

void fitToRotations(const Assembly& assembly, Joint& joint, std::span<const Quat> rotations, float marginDeg) {
    const Quat before = joint.parentFrame.rotation;
    scaleLimit(assembly, joint, 0);
    std::vector<Quat> held{restRotation(assembly, joint)};
    std::ranges::transform(seenFrom(joint, before, rotations), std::back_inserter(held), fromSwingTwist);
    growToHold(joint, held);
    const auto widen = [&](AngleRange& range) {
        range = {std::max(-180.0F, range.low - marginDeg), std::min(180.0F, range.high + marginDeg)};
    };
    if (auto* hinge = std::get_if<HingeLimit>(&joint.limit)) {
        widen(hinge->angleDeg);
    } else if (auto* cone = std::get_if<SwingTwistLimit>(&joint.limit)) {
        widen(cone->twistDeg);
        cone->swingDeg = glm::min(cone->swingDeg + marginDeg, widestSwing);
    }
    roundNumbers(joint);
}

void flipHinge(Joint& joint) {
    if (std::holds_alternative<HingeLimit>(joint.limit)) {
        const Quat halfTurnAboutY(0, 0, 1, 0);
        joint.parentFrame.rotation = joint.parentFrame.rotation * halfTurnAboutY;
        joint.childFrame.rotation = joint.childFrame.rotation * halfTurnAboutY;
        roundNumbers(joint);
    }
}

bool hangsFrom(const Assembly& assembly, int body, int ancestor) {
    while (body != none && body != ancestor) {
        body = parentOf(assembly, body);
    }
    return body != none;
}

void setParent(Assembly& assembly, int body, int parent) {
    const int old = parentOf(assembly, body);
    if (old == parent || body == 0 || hangsFrom(assembly, parent, body)) {
        return;
    }
    const Body& child = assembly.bodies[body];
    dropSharingFollowers(assembly, child.name);
    if (parent == none) {
        std::erase_if(assembly.joints, [&](const Joint& joint) { return joint.child == child.name; });
        return;
    }
    if (old == none) {
        const Transform frame{Vec3(0), glm::conjugate(child.bind.rotation) *
                                           rotationFromAxes(limbDirection(assembly, body), axisZ)};
        assembly.joints.push_back({.name = unusedName(assembly.joints, child.name + "_joint"),
                                   .child = child.name,
                                   .parentFrame = frame,
                                   .childFrame = frame,
                                   .limit = SwingTwistLimit{{30, 30}, {-15, 15}}});
    }
    Joint& joint = assembly.joints[findJointOfChild(assembly, child.name)];
    joint.parent = assembly.bodies[parent].name;
    joint.parentFrame =
        inverse(assembly.bodies[parent].bind) * assembly.bodies[old == none ? body : old].bind * joint.parentFrame;
    roundNumbers(joint);
    setCollides(assembly, parent, body, false);
    putParentsFirst(assembly);
}

void setRoot(Assembly& assembly, int body) {
    if (!hangsFrom(assembly, body, 0)) {
        return;
    }
    std::vector<int> way;
    for (int link = body; link != 0; link = parentOf(assembly, link)) {
        way.push_back(findJointOfChild(assembly, assembly.bodies[link].name));
    }
    // With both frames turned to face the other way, the same limit holds for the inverse rotation.
    const Transform halfTurnAboutZ{Vec3(0), Quat(0, 0, 0, 1)};
    for (const int index : way) {
        Joint& joint = assembly.joints[index];
        dropSharingFollowers(assembly, joint.child);
        std::swap(joint.parent, joint.child);
        joint.parentFrame = std::exchange(joint.childFrame, joint.parentFrame * halfTurnAboutZ) * halfTurnAboutZ;
        roundNumbers(joint);
    }
    std::rotate(assembly.bodies.begin(), assembly.bodies.begin() + body, assembly.bodies.begin() + body + 1);
    putParentsFirst(assembly);
}

void putParentsFirst(Assembly& assembly) {
    for (size_t moves = 0; moves < assembly.bodies.size() * assembly.bodies.size(); ++moves) {
        const auto late = std::ranges::find_if(assembly.joints, [&](const Joint& joint) {
            return findBody(assembly, joint.parent) > findBody(assembly, joint.child);
        });
        if (late == assembly.joints.end()) {
            return;
        }
        const auto parent = assembly.bodies.begin() + findBody(assembly, late->parent);
        std::rotate(assembly.bodies.begin() + findBody(assembly, late->child), parent, parent + 1);
    }
}

} // namespace ragsmith
