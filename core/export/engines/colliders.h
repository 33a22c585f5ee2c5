#pragma once

#include "core/model/assembly.h"

#include <cstdint>

namespace ragsmith::engines {

/// A shape as engines take it: centred in a frame of its own. Lengths are in metres.
struct Collider {
    enum class Kind { Sphere, Capsule, Box, Hull };

    Kind kind = Kind::Sphere;
    Transform frame; ///< In the body's frame.
    float radius = 0;
    float length = 0; ///< Between the centres of a capsule's caps; above 0.
    Vec3 halfExtents{0};
    std::vector<Vec3> points;        ///< A hull's corners.
    std::vector<uint32_t> triangles; ///< Three of those each, counter-clockwise from outside.
};

/// A capsule lies along `capsuleAxis` of its frame. One with no length becomes a sphere.
Collider toCollider(const Shape& shape, const Vec3& capsuleAxis);

/// From the centre of the body's shapes, where an engine puts the centre of mass, to the one that the body states.
Vec3 centerOffset(Body body);

} // namespace ragsmith::engines
