#pragma once

#include "core/base/transform.h"
#include "core/model/unknown_fields.h"

#include <variant>
#include <vector>

namespace ragsmith {

/// What meets a shape.
enum class ShapeUse {
    Both,
    Physics, ///< Rays pass through it.
    Queries, ///< Only rays meet it. It has no mass.
};

// All in metres, relative to the body's `bind`.

struct Capsule {
    Vec3 a{0}; ///< The centres of the two caps.
    Vec3 b{0};
    float radius = 0;
    UnknownFields unknown{};
    ShapeUse use = ShapeUse::Both;

    bool operator==(const Capsule&) const = default;
};

struct Sphere {
    Vec3 center{0};
    float radius = 0;
    UnknownFields unknown{};
    ShapeUse use = ShapeUse::Both;

    bool operator==(const Sphere&) const = default;
};

struct Box {
    Vec3 center{0};
    Quat rotation = noRotation;
    Vec3 halfExtents{0};
    UnknownFields unknown{};
    ShapeUse use = ShapeUse::Both;

    bool operator==(const Box&) const = default;
};

/// The convex hull of four or more points.
struct Hull {
    std::vector<Vec3> points;
    UnknownFields unknown{};
    ShapeUse use = ShapeUse::Both;

    bool operator==(const Hull&) const = default;
};

using Shape = std::variant<Capsule, Sphere, Box, Hull>;

ShapeUse useOf(const Shape& shape);
void setUse(Shape& shape, ShapeUse use);

Shape transformed(Shape shape, const Transform& newFromOld);

/// The point of the shape that is farthest along a unit direction.
Vec3 supportPoint(const Shape& shape, const Vec3& direction);

} // namespace ragsmith
