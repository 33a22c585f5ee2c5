#include "core/authoring/edits.h"

#include "core/base/overloaded.h"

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
        frame(body.grip);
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
    for (ExtraJoint& joint : assembly.extraJoints) {
        point(joint.firstPoint);
        point(joint.secondPoint);
        length(joint.length);
    }
    for (Strand& strand : assembly.strands) {
        for (StrandLink& link : strand.links) {
            frame(link.bind);
            point(link.tip);
            length(link.radius);
        }
    }
    length(assembly.boundsPadding);
}

} // namespace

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

Transform roundedFrame(const Transform& frame) {
    Assembly one{.bodies = {{.bind = {frame.position, glm::normalize(frame.rotation)}}}};
    roundNumbers(one);
    return one.bodies[0].bind;
}

void roundNumbers(Joint& joint) {
    Assembly one{.joints = {joint}};
    roundNumbers(one);
    joint = one.joints[0];
}

} // namespace ragsmith
