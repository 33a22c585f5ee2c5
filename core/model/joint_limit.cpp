#include "core/model/joint_limit.h"

#include "core/base/overloaded.h"

#include <algorithm>
#include <cmath>

namespace ragsmith {
namespace {

/// Keeps a locked axis from dividing by zero.
constexpr float thinnest = 1e-4F;

float pastRange(const AngleRange& range, float degrees) {
    const float fromMiddle = std::remainder(degrees - (range.low + range.high) / 2, 360.0F);
    return std::max(0.0F, std::abs(fromMiddle) - (range.high - range.low) / 2);
}

float pastEllipse(const Vec2& halfAxes, const Vec2& point) {
    const bool inside = glm::length(point / glm::max(halfAxes, thinnest)) <= 1;
    return inside ? 0 : glm::distance(point, nearestOnEllipse(halfAxes, point));
}

} // namespace

Vec2 nearestOnEllipse(const Vec2& halfAxes, const Vec2& outside) {
    // Newton's method on the Lagrange multiplier (Eberly, "Distance from a Point to an Ellipse"). The start is a
    // lower bound of the root, from which the convex function converges without overshoot.
    const Vec2 axes = glm::max(halfAxes, thinnest);
    const Vec2 squared = axes * axes;
    const Vec2 scaled = axes * glm::abs(outside);
    float t = std::max({0.0F, scaled.x - squared.x, scaled.y - squared.y});
    for (int i = 0; i < 12; ++i) {
        const Vec2 ratio = scaled / (t + squared);
        const float excess = glm::dot(ratio, ratio) - 1;
        if (excess < 1e-5F) {
            break;
        }
        t += excess / (2 * glm::dot(ratio, ratio / (t + squared)));
    }
    return squared * outside / (t + squared);
}

float degreesPastLimit(const JointLimit& limit, const Quat& rotation) {
    const SwingTwist parts = toSwingTwist(rotation);
    const Vec2 swing = glm::degrees(parts.swing);
    const float twist = glm::degrees(parts.twist);
    return std::visit(Overloaded{[&](const HingeLimit& hinge) {
                                     return std::max(glm::length(swing), pastRange(hinge.angleDeg, twist));
                                 },
                                 [&](const SwingTwistLimit& cone) {
                                     return std::max(pastEllipse(cone.swingDeg, swing),
                                                     pastRange(cone.twistDeg, twist));
                                 },
                                 [&](const FixedLimit&) { return std::max(glm::length(swing), std::abs(twist)); }},
                      limit);
}

} // namespace ragsmith
