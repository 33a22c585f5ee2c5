#pragma once

#include "core/model/profile.h"

namespace ragsmith {

inline constexpr float samePlace = 0.015F; ///< Of the figure's size.

/// Of the places, the one nearest to the reflection of `place`, if it is near enough.
int nearestReflection(const Vec3& place, float middle, float size, int count, const auto& placeOf) {
    const Vec3 reflection(2 * middle - place.x, place.y, place.z);
    int found = none;
    float nearest = samePlace * size;
    for (int index = 0; index < count; ++index) {
        if (const float distance = glm::distance(placeOf(index), reflection); distance < nearest) {
            nearest = distance;
            found = index;
        }
    }
    return found;
}

/// From one body's frame to that of its mirror image.
struct Reflection {
    Mat3 matrix{1};

    Vec3 operator()(const Vec3& point) const { return matrix * point; }

    /// A reflected frame is left-handed, so one of its axes is turned round.
    Transform operator()(const Transform& frame, int turnedAxis) const;
    Shape operator()(Shape shape) const;
};

/// Where the two sides are posed differently, the reflection is also turned from one limb onto the other.
Reflection reflection(const Profile& profile, int from, int to);

} // namespace ragsmith
