#pragma once

#include "core/runtime/behaviour/bearing.h"

#include <algorithm>

namespace ragsmith {

/// A sole where it is in the world.
struct Footprint {
    Transform frame;
    Vec2 half{0};

    /// The point of it that lies over or under `frame.position + offset`, or as near as may be.
    Vec3 toward(const Vec3& offset) const {
        const Vec3 local = glm::conjugate(frame.rotation) * offset;
        return frame * Vec3(std::clamp(local.x, -half.x, half.x), 0, std::clamp(local.z, -half.y, half.y));
    }
};

/// How two feet bear a figure: a point on each sole, and the right one's share of the weight.
struct Footing {
    /// With the centre of pressure as near to over or under a point as it can be. `only` is a foot that bears alone.
    Footing(const Bearing& bearing, const std::array<Footprint, 2>& feet, const Vec3& point, int only = none);

    Vec3 center() const { return glm::mix(points[0], points[1], share); }

    std::array<Vec3, 2> points{};
    float share = 0.5F;
    Vec3 miss{0}; ///< The level way from there to the point.
};

} // namespace ragsmith
