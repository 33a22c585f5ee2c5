#include "core/authoring/edits.h"

#include "core/authoring/fit/solid.h"
#include "core/base/overloaded.h"
#include "core/base/rotation.h"

#include <algorithm>
#include <cmath>

namespace ragsmith {
namespace {

float rounded(float value, double perUnit) {
    return float(std::round(double(value) * perUnit) / perUnit) + 0.0F;
}

void roundLength(float& metres) {
    metres = metres > 0 ? std::max(rounded(metres, 1e5), 1e-5F) : rounded(metres, 1e5);
}

void roundRotation(Quat& q) {
    // Of q and -q, the one that noise about w = 0 cannot flip.
    const Quat kept = q.w + 1e-3F * q.x + 2e-4F * q.y + 5e-5F * q.z < 0 ? -q : q;
    q = {rounded(kept.w, 1e6), rounded(kept.x, 1e6), rounded(kept.y, 1e6), rounded(kept.z, 1e6)};
}

void roundRange(AngleRange& range) {
    range = {rounded(range.low, 100), rounded(range.high, 100)};
}

/// Calls `length` on every value in metres and `rotation` on every quaternion.
void visitGeometry(Assembly& assembly, const auto& length, const auto& rotation) {
    const auto point = [&](Vec3& v) {
        for (int axis = 0; axis < 3; ++axis) {
            length(v[axis]);
        }
    };
    const auto frame = [&](Transform& transform) {
        point(transform.position);
        rotation(transform.rotation);
    };
    for (Body& body : assembly.bodies) {
        frame(body.bind);
        if (body.centerOfMass) {
            point(*body.centerOfMass);
        }
        for (Shape& shape : body.shapes) {
            std::visit(Overloaded{[&](Capsule& capsule) {
                                      point(capsule.a);
                                      point(capsule.b);
                                      length(capsule.radius);
                                  },
                                  [&](Sphere& sphere) {
                                      point(sphere.center);
                                      length(sphere.radius);
                                  },
                                  [&](Box& box) {
                                      point(box.center);
                                      point(box.halfExtents);
                                      rotation(box.rotation);
                                  },
                                  [&](Hull& hull) { std::ranges::for_each(hull.points, point); }},
                       shape);
        }
    }
    for (Joint& joint : assembly.joints) {
        frame(joint.parentFrame);
        frame(joint.childFrame);
    }
    length(assembly.boundsPadding);
}

} // namespace

void setJointType(Profile& profile, int index, const JointLimit& example) {
    Joint& joint = profile.joints[index];
    if (joint.limit.index() == example.index()) {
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
    const Quat parent = profile.bodies[findBody(profile, joint.parent)].bind.rotation;
    const Quat child = profile.bodies[findBody(profile, joint.child)].bind.rotation;
    const float bent = glm::degrees(toSwingTwist(jointRotation(joint, parent, child)).swing.y);
    joint.parentFrame.rotation = glm::normalize(glm::conjugate(parent) * child * joint.childFrame.rotation);
    joint.limit = FixedLimit();
    if (std::holds_alternative<HingeLimit>(example)) {
        turnFrames(glm::conjugate(hingeFromCone));
        joint.limit = HingeLimit{
            {std::clamp(-cone.swingDeg.y - bent, -180.0F, 0.0F), std::clamp(cone.swingDeg.y - bent, 0.0F, 180.0F)}};
    }
}

Shape convertedShape(const Shape& shape, const Shape& example) {
    if (shape.index() == example.index()) {
        return shape;
    }
    const Solid solid = toSolid(shape);
    const Solid box{solid.center, solid.axes, solid.half + solid.radius};
    return std::visit(Overloaded{[&](const Capsule&) -> Shape { return toShape(capsuleIn(box, box.longestAxis())); },
                                 [&](const Sphere&) -> Shape {
                                     return Sphere{box.center, std::cbrt(box.half.x * box.half.y * box.half.z)};
                                 },
                                 [&](const Box&) -> Shape { return toShape(box); },
                                 [&](const Hull&) -> Shape { return hullAround(solid, {}); }},
                      example);
}

void scaleLengths(Assembly& assembly, float factor) {
    visitGeometry(assembly, [&](float& metres) { metres *= factor; }, [](Quat& /*kept*/) {});
}

void roundNumbers(Assembly& assembly) {
    visitGeometry(assembly, roundLength, roundRotation);
    for (Body& body : assembly.bodies) {
        body.mass = std::max(rounded(body.mass, body.mass < 0.1F ? 1e6 : 1e3), 1e-6F);
    }
    for (Joint& joint : assembly.joints) {
        if (auto* hinge = std::get_if<HingeLimit>(&joint.limit)) {
            roundRange(hinge->angleDeg);
        } else if (auto* cone = std::get_if<SwingTwistLimit>(&joint.limit)) {
            cone->swingDeg = glm::min(Vec2(rounded(cone->swingDeg.x, 100), rounded(cone->swingDeg.y, 100)), 179.99F);
            roundRange(cone->twistDeg);
        }
    }
    for (Follower& follower : assembly.followers) {
        follower.share = rounded(follower.share, 1e3);
    }
}

} // namespace ragsmith
