#pragma once

#include "core/runtime/behaviour/physique.h"
#include "core/runtime/behaviour/seam.h"

#include <algorithm>

namespace ragsmith {

inline Vec3 capped(const Vec3& v, float most) {
    return v / std::max(1.0F, glm::length(v) / std::max(most, 1e-12F));
}

/// How the figure as a whole lies and moves in one step. It keeps references to what it is made from.
struct Bearing {
    Bearing(const RagdollDef& definition, const Physique& parts, const Senses& sensed, const Vec3& ground);

    float heightOf(const Vec3& v) const { return glm::dot(v, up); }
    Vec3 level(const Vec3& v) const { return v - up * heightOf(v); }

    /// What takes the axes of model space along with a body: as it is, and as it is animated.
    Quat turnOf(int body) const;
    Quat animatedTurnOf(int body) const;

    /// Where a point of model space is, that rides on a body.
    Vec3 carried(int body, const Vec3& point) const;

    /// The point between the hips of a figure on two legs.
    Vec3 hips() const { return carried(0, (physique.legs[0].root + physique.legs[1].root) / 2.0F); }

    bool touches(const Limb& limb) const;

    /// The force that a leg bears. A shin that is thicker than its ankle is high takes some from the foot.
    float loadOn(const Limb& leg) const;

    std::optional<Surface> cast(const Vec3& from, const Vec3& to) const { return senses.surroundings->cast(from, to); }

    const RagdollDef& def;
    const Physique& physique;
    const Senses& senses;
    Scale scale;
    float gravity;
    Vec3 up;
    Vec3 groundVelocity;
    float mass = 0; ///< With the props that it holds.
    Vec3 center{0};
    Vec3 velocity{0}; ///< Over the ground.
    bool touching = false;
};

} // namespace ragsmith
