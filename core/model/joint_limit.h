#pragma once

#include "core/base/transform.h"

#include <variant>

namespace ragsmith {

// A joint's rotation is its child frame as seen from its parent frame, right-handed.

/// Degrees, with -180 <= low <= high <= 180.
struct AngleRange {
    float low = 0;
    float high = 0;

    bool operator==(const AngleRange&) const = default;
};

/// Turns about X alone.
struct HingeLimit {
    AngleRange angleDeg;

    bool operator==(const HingeLimit&) const = default;
};

/// The swing, as a rotation vector (0, y, z), stays inside the ellipse with the half axes `swingDeg`.
struct SwingTwistLimit {
    Vec2 swingDeg{0}; ///< About Y and about Z; at least 0 and under 180.
    AngleRange twistDeg;

    bool operator==(const SwingTwistLimit&) const = default;
};

struct FixedLimit {
    bool operator==(const FixedLimit&) const = default;
};

using JointLimit = std::variant<HingeLimit, SwingTwistLimit, FixedLimit>;

/// How far a joint's rotation lies outside the limit, in degrees: the worse of swing and twist. Zero inside.
float degreesPastLimit(const JointLimit& limit, const Quat& rotation);

} // namespace ragsmith
