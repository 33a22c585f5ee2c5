#include "core/model/joint_limit.h"

#include "core/base/ellipse.h"
#include "core/base/overloaded.h"
#include "core/base/rotation.h"

#include <algorithm>
#include <cmath>

namespace ragsmith {
namespace {

float pastRange(const AngleRange& range, float degrees) {
    const float fromMiddle = std::remainder(degrees - (range.low + range.high) / 2, 360.0F);
    return std::max(0.0F, std::abs(fromMiddle) - (range.high - range.low) / 2);
}

float pastEllipse(const Vec2& halfAxes, const Vec2& point) {
    const bool inside = glm::length(point / glm::max(halfAxes, thinnestEllipse)) <= 1;
    return inside ? 0 : glm::distance(point, nearestOnEllipse(halfAxes, point));
}

} // namespace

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
